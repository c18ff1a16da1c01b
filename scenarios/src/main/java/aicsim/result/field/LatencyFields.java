package aicsim.result.field;

import static aicsim.result.field.FieldType.INTEGER;
import static aicsim.result.field.FieldType.LIST;
import static aicsim.result.field.FieldType.MICROS;
import static aicsim.result.field.Output.PAGE;

import aicsim.core.stats.Latencies;
import aicsim.input.Names;
import aicsim.result.Decimals;
import aicsim.result.Percentile;
import java.util.ArrayList;
import java.util.List;

/** The fields of a distribution of latencies. */
final class LatencyFields {
    static final FieldTable<Latencies> TABLE = new FieldTable<>("latency");

    /** From one point of a percentile curve to the next, 1 / (1 - p) grows by this factor. */
    private static final double CURVE_STEP = 1.1;

    static {
        TABLE.add("count", INTEGER, Latencies::count, "The number of samples");
        TABLE.add("mean", MICROS, Latencies::meanMicros, "Exact");
        for (Percentile percentile : Percentile.ALL) {
            TABLE.add(Names.of(percentile), MICROS, percentile::of, "Percentiles, to three significant digits");
        }
        TABLE.add("max", MICROS, Latencies::maxMicros, "Exact");
        TABLE.add(
                "too_few_samples",
                LIST,
                LatencyFields::unsupported,
                "The percentiles that have fewer than 10 samples beyond them. The text marks them too.");
        TABLE.add("curve", LIST, LatencyFields::curve, "Pairs of 1 / (1 - p) and the latency at percentile p", PAGE);
    }

    private LatencyFields() {}

    private static List<Percentile> unsupported(Latencies latencies) {
        return Percentile.ALL.stream()
                .filter(percentile -> !percentile.isSupportedBy(latencies))
                .toList();
    }

    private static List<List<Double>> curve(Latencies latencies) {
        List<List<Double>> points = new ArrayList<>();
        double count = (double) latencies.count();
        for (double oneIn = 1; oneIn < count; oneIn *= CURVE_STEP) {
            points.add(List.of(Decimals.charted(oneIn), latencies.percentileMicros(100 - 100 / oneIn)));
        }
        if (count > 0) {
            points.add(List.of(count, latencies.maxMicros()));
        }
        return points;
    }
}
