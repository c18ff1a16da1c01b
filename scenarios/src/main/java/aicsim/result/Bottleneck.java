package aicsim.result;

import aicsim.hardware.aicore.PipeKind;
import java.util.Map;

/**
 * What bounds a kernel: the launch if that takes longer than any pipe is busy, and otherwise the pipe that is busiest
 * on any core or, if that pipe mostly moves data at a rate that a shared link sets, that link. Cube wins a tie
 * within 1%.
 *
 * @param bound a pipe's name, that of a {@link aicsim.hardware.memory.Limit}, or {@code launch}
 * @param pipe the busiest pipe
 * @param busyUs its busy time on the core where that is longest
 * @param ownTimesUs see {@link aicsim.kernel.Kernel#ownTimesUs}; a drawn kernel has no one size to split, and so none
 */
public record Bottleneck(String bound, PipeKind pipe, double busyUs, Map<String, Double> ownTimesUs) {
    public static final String LAUNCH = "launch";
}
