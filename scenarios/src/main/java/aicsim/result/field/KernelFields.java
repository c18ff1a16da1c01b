package aicsim.result.field;

import static aicsim.result.field.FieldType.BYTES_PER_SECOND;
import static aicsim.result.field.FieldType.INTEGER;
import static aicsim.result.field.FieldType.MICROS;
import static aicsim.result.field.FieldType.MICROS_BY_NAME;
import static aicsim.result.field.FieldType.OBJECT;
import static aicsim.result.field.FieldType.RATIO;
import static aicsim.result.field.FieldType.TEXT;
import static aicsim.result.field.FieldType.TFLOPS;
import static aicsim.result.field.Output.JSON;
import static aicsim.result.field.Output.PAGE;
import static aicsim.result.field.Output.SWEEP;

import aicsim.analytic.Estimate;
import aicsim.hardware.aicore.PipeKind;
import aicsim.result.KernelResult;
import aicsim.result.PipeTimes;
import aicsim.result.Verdict;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The fields of a kernel. Figures are means per execution. */
public final class KernelFields {
    public static final FieldTable<KernelResult> TABLE = new FieldTable<>("kernel");

    static final FieldTable<PipeTimes> PIPE = new FieldTable<>("pipe");

    static {
        PIPE.add("busy_us", MICROS, PipeTimes::busyUs, "Time at work");
        PIPE.add("wait_us", MICROS_BY_NAME, PipeTimes::waitUs, "Time stalled, by the pipe waited for");
        PIPE.add("idle_us", MICROS, PipeTimes::idleUs, "The rest of the kernel's time");

        TABLE.add("name", TEXT, KernelResult::name, "As in the scenario");
        TABLE.add("op", TEXT, kernel -> kernel.spec().op(), "As in the scenario");
        TABLE.add("time_us", MICROS, KernelResult::timeUs, "From getting its cores to its end, launch included");
        RangeFields.addTo(TABLE, KernelResult::range);
        TABLE.add("launch_us", MICROS, KernelResult::launchUs, "The launch's part of that");
        TABLE.add("core_wait_us", MICROS, KernelResult::coreWaitUs, "The wait for its cores, before `time_us` starts");
        TABLE.add(
                "waits_for_us",
                MICROS,
                KernelResult::waitsForUs,
                "The wait for the kernels in its `waits_for`, before that");
        TABLE.add("cores", INTEGER, kernel -> kernel.spec().largest().cores(), "How many it uses");
        TABLE.add("tflops", TFLOPS, KernelResult::tflops, "Useful Cube work, without padding, over `time_us`");
        TABLE.add("share_of_peak", RATIO, KernelResult::shareOfPeak, "`tflops` over the whole chip's peak");
        for (String kind : List.of("algorithm", "bus")) {
            TABLE.optional(
                    "bw_" + kind,
                    BYTES_PER_SECOND,
                    kernel -> bandwidth(kernel, kind),
                    "For [a collective](transfers.md#collectives) of fixed size");
        }
        TABLE.add("bound", TEXT, kernel -> kernel.bottleneck().bound(), "[The bottleneck](results.md#bottlenecks)");
        TABLE.add("verdict", TEXT, Verdict::of, "The sentence that explains the bottleneck");
        TABLE.optional(
                "analytic_us",
                MICROS,
                kernel -> kernel.analytic().map(Estimate::micros),
                "For a matmul, the time by [the closed form](validate.md#the-closed-form)",
                JSON,
                PAGE,
                SWEEP);
        TABLE.optional(
                "analytic",
                OBJECT,
                kernel -> kernel.analytic().map(KernelFields::closedForm),
                "For a matmul, the closed form's `terms`, `branch` and `bound`");
        TABLE.add(
                "tiling",
                OBJECT,
                kernel -> kernel.description().tiling(),
                "Every choice made. Pasted into a kernel, it gives the same time.");
        TABLE.add("reason", TEXT, kernel -> kernel.description().reason(), "Why this tiling was chosen");
        TABLE.add(
                "traffic",
                TrafficFields.TABLE.type(),
                kernel -> new TrafficFields.Mean(kernel.traffic(), kernel.executions()),
                "Of one execution");
        TABLE.add("pipes", PIPE.type().byName(), KernelResult::pipes, "Means over the cores used");

        TABLE.add(
                "busiest_us",
                MICROS_BY_NAME,
                KernelFields::busiestUs,
                "By pipe, on the core where it is longest",
                PAGE);
        TABLE.add("work", TEXT, KernelFields::work, "What it computes, in a few words", PAGE);
        TABLE.add("executions", INTEGER, KernelResult::executions, "How often it ran, without warm-up", PAGE);
        TABLE.add("flops", INTEGER, KernelResult::cubeFlops, "Useful Cube work", PAGE);
        TABLE.add("peak_tflops", TFLOPS, kernel -> kernel.description().peakFlops() / 1e12, "For its type", PAGE);
    }

    private KernelFields() {}

    private static Optional<Double> bandwidth(KernelResult kernel, String kind) {
        return kernel.spec().isDrawn()
                ? Optional.empty()
                : Optional.ofNullable(
                        kernel.spec().largest().bandwidths(kernel.timeUs()).get(kind));
    }

    private static Map<String, Object> closedForm(Estimate estimate) {
        return new TreeMap<>(Map.of("terms", estimate.terms(), "branch", estimate.branch(), "bound", estimate.bound()));
    }

    private static Map<PipeKind, Double> busiestUs(KernelResult kernel) {
        Map<PipeKind, Double> busiest = new EnumMap<>(PipeKind.class);
        kernel.units().forEach(unit -> unit.busyUs().forEach((pipe, busyUs) -> busiest.merge(pipe, busyUs, Math::max)));
        return busiest;
    }

    private static String work(KernelResult kernel) {
        return (kernel.spec().isDrawn() ? "up to " : "") + kernel.description().summary();
    }
}
