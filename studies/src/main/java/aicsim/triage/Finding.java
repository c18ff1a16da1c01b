package aicsim.triage;

import aicsim.hardware.aicore.PipeKind;
import aicsim.profile.Task;
import aicsim.profile.TaskKernel;
import java.util.Map;
import java.util.Optional;

/**
 * The rows of one operator on one kernel, beside their simulation.
 *
 * @param measured the first of the rows, with the mean times of all
 * @param inStep the mean over the rows, each with L2 as the kernels before it left it
 */
public record Finding(
        Task measured,
        long count,
        double minUs,
        double maxUs,
        SimulatedKernel simulated,
        SimulatedKernel.Timed inStep) {
    public double totalUs() {
        return (double) count * measured.durationUs();
    }

    /** The times of the pipes that worked and that a profiler times, as it would have counted them in these rows. */
    public Map<PipeKind, Double> simulatedPipeUs() {
        Map<PipeKind, Double> pipeUs = simulated.pipes().over(measured.blockDim());
        pipeUs.keySet().retainAll(Task.PIPES);
        return pipeUs;
    }

    /** What all the rows together took beyond the simulation with L2 empty. */
    public double recoverableUs() {
        return (double) count * Math.max(0, measured.durationUs() - simulated.timeUs());
    }

    /** What all the rows together took beyond their range in the step; empty if their work is not known. */
    public Optional<Double> aboveRangeUs() {
        return isInferred() || isImpossible()
                ? Optional.empty()
                : Optional.of((double) count * Math.max(0, measured.durationUs() - inStep.highUs()));
    }

    /** Whether its work was inferred from its own times. */
    public boolean isInferred() {
        return measured.kernel().basis() == TaskKernel.Basis.OWN_TIMES;
    }

    /** Whether the rows were faster than the chip can do their work. */
    public boolean isImpossible() {
        return !isInferred() && measured.durationUs() < simulated.floorUs();
    }

    /** Whether the simulation can be judged by these rows. An exchange's time is mostly waiting. */
    boolean isPrediction() {
        return !isInferred() && !measured.kernel().isExchange();
    }

    public Diagnosis diagnosis() {
        return Diagnosis.of(this);
    }
}
