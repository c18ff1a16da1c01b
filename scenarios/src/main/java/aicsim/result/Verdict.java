package aicsim.result;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Resource;
import java.util.Comparator;
import java.util.stream.Collectors;

/** The reasons behind a result's numbers, in words. */
public final class Verdict {
    private Verdict() {}

    /** Names the kernel's bottleneck, and what its computing pipe waited for. */
    public static String of(KernelResult kernel) {
        return cause(kernel) + imbalance(kernel) + waiting(kernel) + ".";
    }

    /** Says how much the other streams slow this one, and through what, the largest cause first. */
    public static String of(StreamResult stream, Interference interference) {
        String causes = interference.addedUs().entrySet().stream()
                .filter(added -> Math.abs(added.getValue()) >= 0.005)
                .sorted(Comparator.comparingDouble(added -> -Math.abs(added.getValue())))
                .map(added -> title(added.getKey()) + (added.getValue() > 0 ? " +" : " ")
                        + Decimals.micros(added.getValue()) + " us")
                .collect(Collectors.joining(", "));
        return "Slowdown " + Decimals.fixed(interference.slowdown(), 2) + "x: a request takes "
                + Decimals.micros(stream.latency(Measure.REQUEST).meanMicros()) + " us, against "
                + Decimals.micros(interference.aloneLatency().meanMicros()) + " us alone"
                + (causes.isEmpty() ? "." : " (" + causes + ").");
    }

    /** A cause of slowdown in running text. */
    public static String title(Resource resource) {
        return switch (resource) {
            case CORES -> "waiting for cores";
            case L2_CONTENTS -> "L2 misses";
            case L2_READ -> "L2 read bandwidth";
            case L2_WRITE -> "L2 write bandwidth";
            case HBM -> "HBM";
        };
    }

    /** A pipe's name in running text. */
    public static String title(PipeKind pipe) {
        return switch (pipe) {
            case MTE2, MTE1, MTE3, DMA -> pipe.name();
            case CUBE -> "Cube";
            case FIXPIPE -> "Fixpipe";
            case VECTOR_MTE2 -> "Vector MTE2";
            case VECTOR -> "Vector";
        };
    }

    private static String cause(KernelResult kernel) {
        Bottleneck bottleneck = kernel.bottleneck();
        String busy = " busy " + share(bottleneck.busyUs(), kernel) + " of the time";
        String keeps = ", which keeps " + title(bottleneck.pipe()) + busy;
        return "Bound by "
                + switch (bottleneck.bound()) {
                    case Bottleneck.LAUNCH ->
                        "the launch, which takes " + share(kernel.launchUs(), kernel) + " of the time";
                    case "hbm" -> "HBM" + keeps;
                    case "l2_read" -> "L2 read bandwidth" + keeps;
                    case "l2_write" -> "L2 write bandwidth" + keeps;
                    default -> title(bottleneck.pipe()) + "," + busy;
                };
    }

    /** Said only where the cores differ by more than a twentieth. */
    private static String imbalance(KernelResult kernel) {
        Bottleneck bottleneck = kernel.bottleneck();
        double mean = kernel.pipe(bottleneck.pipe()).busyUs();
        return bottleneck.bound().equals(Bottleneck.LAUNCH) || mean > 0.95 * bottleneck.busyUs()
                ? ""
                : " on the busiest core (" + share(mean, kernel) + " on average)";
    }

    private static String waiting(KernelResult kernel) {
        PipeKind pipe = kernel.pipe(PipeKind.CUBE).busyUs() > 0 ? PipeKind.CUBE : PipeKind.VECTOR;
        PipeTimes times = kernel.pipe(pipe);
        if (times.busyUs() == 0) {
            return "";
        }
        return "; " + title(pipe)
                + times.mainCause()
                        .map(cause -> " waited " + Decimals.micros(times.totalWaitUs()) + " us, "
                                + (times.waitUs().size() > 1 ? "mostly " : "") + "for " + title(cause)
                                + behind(kernel, pipe, cause))
                        .orElse(" never waited");
    }

    /** MTE1 only passes data on: when it is late, MTE2 often is the reason. */
    private static String behind(KernelResult kernel, PipeKind waiter, PipeKind cause) {
        double upstream = kernel.pipe(cause).waitUs().getOrDefault(PipeKind.MTE2, 0.0);
        return cause == PipeKind.MTE1
                        && 2 * upstream > kernel.pipe(waiter).waitUs().getOrDefault(cause, 0.0)
                ? ", which waited for MTE2"
                : "";
    }

    private static String share(double micros, KernelResult kernel) {
        return Decimals.fixed(100 * micros / kernel.timeUs(), 0) + "%";
    }
}
