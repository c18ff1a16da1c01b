package aicsim.result;

import static java.util.Objects.requireNonNull;

import aicsim.analytic.Estimate;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.Traffic;
import aicsim.kernel.Description;
import aicsim.scenario.KernelSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One entry of a stream's kernels. Times are means per execution, with warm-up requests left out.
 *
 * @param timeUs from getting its cores until its last instruction landed, the launch included
 * @param range around that; empty if it is unchecked
 * @param coreWaitUs how long it waited for its cores before that
 * @param waitsForUs how long it waited, earlier still, for the kernels that it is tied to
 * @param pipes means over the cores used
 * @param traffic summed over the executions
 * @param macs Cube's multiply-accumulates, without padding to blocks
 */
public record KernelResult(
        KernelSpec spec,
        long executions,
        double timeUs,
        Optional<TimeRange> range,
        double launchUs,
        double coreWaitUs,
        double waitsForUs,
        double cubeFlops,
        double macs,
        Bottleneck bottleneck,
        Optional<Estimate> analytic,
        Map<PipeKind, PipeTimes> pipes,
        List<UnitTimes> units,
        Traffic traffic) {

    public String name() {
        return spec.name();
    }

    /** Of the largest size, if the kernel is drawn. */
    public Description description() {
        return spec.largest().description();
    }

    public PipeTimes pipe(PipeKind pipe) {
        return requireNonNull(pipes.get(pipe));
    }

    /** Of all its executions. */
    public double totalUs() {
        return timeUs * (double) executions;
    }

    public double tflops() {
        return cubeFlops / timeUs / 1e6;
    }

    /** Of the whole chip's Cube peak for the kernel's type. */
    public double shareOfPeak() {
        return cubeFlops == 0 ? 0 : tflops() * 1e12 / description().peakFlops();
    }

    /** Per execution. */
    public double bytes(Channel channel) {
        return (double) traffic.bytes(channel) / (double) executions;
    }
}
