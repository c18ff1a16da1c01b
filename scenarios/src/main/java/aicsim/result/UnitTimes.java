package aicsim.result;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Unit;
import java.util.Map;

/**
 * One core's part in a kernel, as means over all the kernel's executions.
 *
 * @param activeUs from the core's first issue until its last instruction landed
 * @param busyUs for each of the unit's pipes
 * @param stalledUs how long its Fixpipe held a store that waited for Cube under the unit flag
 */
public record UnitTimes(Unit unit, double activeUs, Map<PipeKind, Double> busyUs, double stalledUs) {
    /** A pipe's time as a profiler counts it, to which a stalled store is at work. */
    public double profiledUs(PipeKind pipe) {
        return busyUs.getOrDefault(pipe, 0.0) + (pipe == PipeKind.FIXPIPE ? stalledUs : 0);
    }
}
