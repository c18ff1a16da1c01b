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
        return new KernelVerdict(kernel).sentence();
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
                + Decimals.micros(stream.meanLatencyUs()) + " us, against "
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
            case LINK -> "sharing the link";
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
            case SCALAR -> "Scalar";
            case VECTOR_SCALAR -> "Vector Scalar";
        };
    }
}
