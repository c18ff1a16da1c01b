package aicsim.result;

import aicsim.hardware.aicore.PipeKind;
import java.util.Map;
import java.util.Optional;

/**
 * Where one pipe's time went, in microseconds. The three parts add up to the kernel's time.
 *
 * @param waitUs by the pipe that was waited for; only those that were
 */
public record PipeTimes(double busyUs, Map<PipeKind, Double> waitUs, double idleUs) {
    public double totalWaitUs() {
        return waitUs.values().stream().reduce(0.0, Double::sum);
    }

    /** The pipe that this one waited for longest. */
    Optional<PipeKind> mainCause() {
        return waitUs.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }
}
