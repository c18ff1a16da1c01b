package aicsim.result;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Unit;
import java.util.Map;

/**
 * One core's part in a kernel, as means over all the kernel's executions.
 *
 * @param activeUs from the core's first issue until its last instruction landed
 * @param busyUs for each of the unit's pipes
 */
public record UnitTimes(Unit unit, double activeUs, Map<PipeKind, Double> busyUs) {}
