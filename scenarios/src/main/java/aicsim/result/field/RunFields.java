package aicsim.result.field;

import static aicsim.result.field.FieldType.INTEGER;
import static aicsim.result.field.FieldType.LIST;
import static aicsim.result.field.FieldType.MICROS;
import static aicsim.result.field.FieldType.OBJECT;
import static aicsim.result.field.FieldType.RATIO;
import static aicsim.result.field.FieldType.TEXT;
import static aicsim.result.field.FieldType.TFLOPS;
import static aicsim.result.field.Output.JSON;
import static aicsim.result.field.Output.PAGE;
import static aicsim.result.field.Output.SWEEP;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Channel;
import aicsim.input.Names;
import aicsim.result.Caveats;
import aicsim.result.KernelResult;
import aicsim.result.Result;
import aicsim.result.Sampling;
import aicsim.result.Timeline;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The fields of a whole run. */
public final class RunFields {
    public static final FieldTable<Result> TABLE = new FieldTable<>("run");

    static {
        TABLE.add("timing", TEXT, run -> Names.of(run.scenario().timing()), "`calibrated` or `ideal`");
        TABLE.add("seed", INTEGER, run -> run.scenario().seed(), "The seed of all random draws", JSON);
        TABLE.add("time_us", MICROS, Result::timeUs, "The last completion", JSON, PAGE, SWEEP);
        for (Field<KernelResult> field : KernelFields.TABLE.in(SWEEP)) {
            TABLE.column(field, run -> sum(run, field), field.meaning() + ". Summed; empty if a kernel lacks it.");
        }
        TABLE.add(
                "bound",
                TEXT,
                Result::bound,
                "[The bottleneck](results.md#bottlenecks) under which the kernels spend the most time; for a served model, [what its requests spend the most on](#served-models)",
                SWEEP);
        for (PipeKind pipe : PipeKind.ALL) {
            TABLE.add(
                    Names.of(pipe) + "_us",
                    MICROS,
                    run -> run.busyUs(pipe),
                    "The pipe's busy time, as a mean over the cores used. Summed.",
                    SWEEP);
        }
        TABLE.add("tflops", TFLOPS, Result::tflops, "Useful Cube work, at 2 FLOPs a MAC, over `time_us`", SWEEP);
        TABLE.add("instructions", INTEGER, Result::instructions, "Transfers and compute instructions, without flags");
        TABLE.add("events", INTEGER, Result::events, "Events that the simulator fired; a diagnostic");
        TABLE.add("traffic", TrafficFields.TABLE.type(), RunFields::traffic, "Of all streams together");
        for (Field<TrafficFields.Mean> field : TrafficFields.TABLE.in(SWEEP)) {
            TABLE.column(field, run -> field.of(traffic(run), SWEEP), field.meaning());
        }
        RangeFields.addTo(TABLE, Result::range, JSON, PAGE, SWEEP);
        TABLE.add(
                "fidelity", TEXT, run -> Names.of(run.scenario().fidelity()), "`detailed` or [`sampled`](sampling.md)");
        TABLE.add(
                "simulated_share",
                RATIO,
                Result::simulatedShare,
                "The share of `instructions` that was simulated",
                JSON,
                PAGE,
                SWEEP);
        TABLE.optional(
                "check_error",
                RATIO,
                run -> run.sampling().flatMap(Sampling::checkError),
                "How far projected times were off in [the run's own checks](sampling.md#checks); only if some were projected",
                JSON,
                PAGE,
                SWEEP);
        TABLE.optional(
                "sampling",
                TEXT,
                run -> run.sampling().map(Sampling::reason),
                "What a sampled run projected, or why it did not");
        TABLE.add(
                "caveats",
                LIST,
                Caveats::of,
                "Sentences on [what a study rests on](accuracy.md#two-streams-at-once) that is unconfirmed");
        TABLE.optional(
                "serve",
                ServeFields.TABLE.type(),
                Result::serve,
                "If the scenario [serves a model](serving.md#results)");
        TABLE.add("streams", StreamFields.TABLE.type().list(), Result::streams, "In the scenario's order", JSON);
        TABLE.optional(
                "link_utilisation",
                OBJECT,
                run -> run.timelines().stream()
                        .findFirst()
                        .map(timeline -> utilisation(timeline, run.scenario().chip())),
                "`bin_us`, and for each link its share of the data-sheet rate in each bin",
                JSON);
        TABLE.add("chip", OBJECT, run -> ChipJson.of(run.scenario().chip()), "As in `chips NAME --json`", JSON);
        TABLE.add(
                "scenario",
                OBJECT,
                run -> run.scenario().toPlain(),
                "The resolved input. It needs no other file, and `./aicsim run result.json` replays it.",
                JSON);
    }

    private RunFields() {}

    private static TrafficFields.Mean traffic(Result run) {
        return new TrafficFields.Mean(run.traffic(), 1);
    }

    /** Over one execution of each kernel; empty if any lacks the field. */
    private static Optional<Double> sum(Result run, Field<KernelResult> field) {
        double sum = 0;
        for (KernelResult kernel : run.kernels()) {
            Optional<?> value = field.of(kernel, SWEEP);
            if (value.isEmpty()) {
                return Optional.empty();
            }
            sum += ((Number) value.get()).doubleValue();
        }
        return Optional.of(sum);
    }

    private static Map<String, Object> utilisation(Timeline timeline, Chip chip) {
        Map<String, Object> links = new LinkedHashMap<>();
        links.put("bin_us", timeline.binUs());
        for (Channel channel : Channel.values()) {
            links.put(
                    Names.of(channel),
                    IntStream.range(0, timeline.bins())
                            .mapToObj(bin ->
                                    Math.rint(1e4 * timeline.bytesPerSecond(channel, bin) / channel.capacity(chip))
                                            / 1e4)
                            .toList());
        }
        return links;
    }
}
