package aicsim.result.field;

import static aicsim.result.field.FieldType.MICROS;
import static aicsim.result.field.Output.JSON;
import static aicsim.result.field.Output.SWEEP;

import aicsim.core.stats.Latencies;
import aicsim.input.Names;
import aicsim.result.Percentile;
import aicsim.result.ServeResult;
import aicsim.serve.Metric;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The columns that a sweep has for a served model. */
public final class ServeColumns {
    public static final FieldTable<ServeResult> TABLE = new FieldTable<>("serve");

    private static final Set<String> AS_IN_JSON = Set.of(
            "completed",
            "rejected",
            "output_tokens_per_s",
            "goodput_per_s",
            "preemptions",
            "overloaded",
            "kv_cache_tokens");

    static {
        for (Field<ServeResult> field : ServeFields.TABLE.in(JSON)) {
            if (AS_IN_JSON.contains(field.name())) {
                TABLE.column(field, served -> field.of(served, JSON), field.meaning());
            }
        }
        for (Metric metric : Metric.values()) {
            add(metric, "mean", Latencies::meanMicros);
            for (Percentile percentile : List.of(Percentile.P50, Percentile.P99)) {
                add(metric, Names.of(percentile), percentile::of);
            }
        }
    }

    private ServeColumns() {}

    private static void add(Metric metric, String figure, Function<Latencies, Double> getter) {
        TABLE.optional(
                Names.of(metric) + "_" + figure + "_us",
                MICROS,
                served -> Optional.of(served.latency(metric))
                        .filter(found -> found.count() > 0)
                        .map(getter),
                "Of " + metric + "; empty if no request has one",
                SWEEP);
    }
}
