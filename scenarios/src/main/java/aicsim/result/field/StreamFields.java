package aicsim.result.field;

import static aicsim.result.field.FieldType.BOOLEAN;
import static aicsim.result.field.FieldType.INTEGER;
import static aicsim.result.field.FieldType.MICROS;
import static aicsim.result.field.FieldType.MICROS_BY_NAME;
import static aicsim.result.field.FieldType.RATIO;
import static aicsim.result.field.FieldType.TEXT;
import static aicsim.result.field.Output.CONTENTION_SWEEP;
import static aicsim.result.field.Output.JSON;
import static aicsim.result.field.Output.PAGE;
import static aicsim.result.field.Output.SWEEP;

import aicsim.core.stats.Latencies;
import aicsim.input.Names;
import aicsim.result.Interference;
import aicsim.result.Measure;
import aicsim.result.Percentile;
import aicsim.result.StreamResult;
import aicsim.result.Verdict;
import aicsim.scenario.CoreIds;
import java.util.List;

/** The fields of a stream. */
public final class StreamFields {
    public static final FieldTable<StreamResult> TABLE = new FieldTable<>("stream");

    static {
        FieldType<Latencies> latency = LatencyFields.TABLE.type();
        TABLE.add("name", TEXT, StreamResult::name, "As in the scenario");
        TABLE.add("time_us", MICROS, StreamResult::timeUs, "Its last completion", JSON, PAGE, SWEEP);
        for (Percentile percentile : List.of(Percentile.P50, Percentile.P99)) {
            TABLE.add(
                    Names.of(percentile) + "_us",
                    MICROS,
                    stream -> percentile.of(stream.latency(Measure.REQUEST)),
                    "Percentiles of the latency of its requests",
                    SWEEP);
        }
        TABLE.optional(
                "alone_us",
                MICROS,
                stream -> stream.interference().map(Interference::aloneUs),
                "With several streams, its last completion when it runs alone",
                JSON,
                PAGE,
                CONTENTION_SWEEP);
        TABLE.optional(
                "slowdown",
                RATIO,
                stream -> stream.interference().map(Interference::slowdown),
                "With several streams, its mean request latency over that alone",
                JSON,
                PAGE,
                CONTENTION_SWEEP);
        TABLE.optional(
                "added_us",
                MICROS_BY_NAME,
                stream -> stream.interference().map(Interference::addedUs),
                "With several streams, [what each shared resource adds](remedies.md#slowdown-and-its-causes) to that latency");
        TABLE.optional(
                "alone_latency_us",
                latency,
                stream -> stream.interference().map(Interference::aloneLatency),
                "With several streams, of its requests when it runs alone");
        TABLE.add("queue_us", MICROS, StreamResult::queueUs, "The mean time before the stream takes a request up");
        TABLE.optional(
                "load",
                RATIO,
                stream -> stream.load().stream().boxed().findFirst(),
                "Mean service time over the mean time between arrivals, where arrivals do not wait for the stream",
                JSON,
                PAGE,
                SWEEP);
        TABLE.add("overloaded", BOOLEAN, StreamResult::isOverloaded, "`load` is above 1, so latency has no bound");
        for (Measure measure : Measure.values()) {
            String name = measure == Measure.REQUEST ? "latency_us" : Names.of(measure) + "_latency_us";
            TABLE.add(name, latency, stream -> stream.latency(measure), meaning(measure));
        }
        TABLE.add(
                "traffic",
                TrafficFields.TABLE.type(),
                stream -> new TrafficFields.Mean(stream.traffic(), 1),
                "Of all its requests, warm-up included");
        TABLE.add("kernels", KernelFields.TABLE.type().list(), StreamResult::kernels, "In the scenario's order", JSON);

        TABLE.add("cores", TEXT, stream -> CoreIds.spell(stream.spec().coreIds()), "The cores that it may use", PAGE);
        TABLE.add("requests", INTEGER, stream -> stream.spec().arrivals().count(), "How many arrive", PAGE);
        TABLE.optional(
                "verdict",
                TEXT,
                stream -> stream.interference().map(found -> Verdict.of(stream, found)),
                "The slowdown and its causes in a sentence",
                PAGE);
    }

    private StreamFields() {}

    private static String meaning(Measure measure) {
        return switch (measure) {
            case REQUEST -> "Of requests, from arrival to the end of the last kernel";
            case KERNEL -> "Of kernels, from getting their cores to their end";
            case TILE -> "Of tiles, from the first load to the store";
            case TRANSFER -> "Of transfers to and from global memory";
        };
    }
}
