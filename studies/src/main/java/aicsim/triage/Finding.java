package aicsim.triage;

import aicsim.hardware.aicore.PipeKind;
import aicsim.profile.Task;
import java.util.Map;

/**
 * The rows of one operator on one kernel, beside their simulation.
 *
 * @param measured the first of the rows, with the mean times of all
 */
public record Finding(Task measured, long count, double minUs, double maxUs, SimulatedKernel simulated) {
    public double totalUs() {
        return (double) count * measured.durationUs();
    }

    /** The times of the pipes that worked and that a profiler times, as it would have counted them in these rows. */
    public Map<PipeKind, Double> simulatedPipeUs() {
        Map<PipeKind, Double> pipeUs = simulated.pipes().over(measured.blockDim());
        pipeUs.keySet().retainAll(Task.PIPES);
        return pipeUs;
    }

    /** What all the rows together took beyond the simulation. Up to {@link SimulatedKernel#dirtyUs}, L2 may explain it. */
    public double recoverableUs() {
        return (double) count * Math.max(0, measured.durationUs() - simulated.timeUs());
    }
}
