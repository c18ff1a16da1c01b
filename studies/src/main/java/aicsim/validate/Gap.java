package aicsim.validate;

import aicsim.analytic.Estimate;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.L2Sharing;
import aicsim.hardware.memory.Channel;
import aicsim.kernel.matmul.Matmul;
import java.util.EnumMap;
import java.util.Map;

/**
 * Splits the difference between a simulated time and the closed form's into causes.
 *
 * <p>It starts from the closed form, replaces one of its assumptions after another by what the simulation saw, and
 * charges each with the change in the largest term. So the parts add up to the difference, and an assumption that is
 * wrong only in a term that sets no time costs nothing.
 */
final class Gap {
    private final Map<Cause, Double> causesUs = new EnumMap<>(Cause.class);
    private double reachedUs;

    private Gap(double startUs) {
        reachedUs = startUs;
    }

    /** {@code ideal} is a matmul's run in ideal timing, and {@code timeUs} its time in the timing that was asked for. */
    static Map<Cause, Double> causesUs(ObservedRun ideal, double timeUs) {
        Estimate closedForm = ideal.result().analytic().orElseThrow();
        Gap gap = new Gap(closedForm.micros());
        gap.correctTerms(ideal, closedForm, (Matmul) ideal.kernel());
        gap.addIdleTime(ideal);
        gap.charge(Cause.OVERHEADS, timeUs);
        return gap.causesUs;
    }

    private void correctTerms(ObservedRun run, Estimate closedForm, Matmul matmul) {
        int cores = matmul.target().cores();
        double share = run.chip().l2Sharing() == L2Sharing.SLICED
                ? (double) cores / run.chip().cores()
                : 1;
        double l2Rate = run.bytesPerMicro(Channel.L2_READ) * share;
        double hbmRate = run.bytesPerMicro(Channel.HBM_READ);
        double read = run.bytes(Channel.L2_READ);
        double written = run.bytes(Channel.L2_WRITE);

        double onChip =
                Math.max(run.activity().busyUs(PipeKind.CUBE), run.activity().busyUs(PipeKind.MTE1)) / cores;
        charge(Cause.PADDING, onChip, closedForm.mte2(), closedForm.fixpipe());

        double extraRead = read - closedForm.mte2Hbm() * hbmRate - closedForm.mte2L2() * l2Rate;
        double rereadRate = closedForm.branch() == Estimate.Branch.INPUTS_SPILL ? hbmRate : l2Rate;
        double stores = closedForm.fixpipe() * written / matmul.shape().outBytes();
        charge(Cause.TRAFFIC, onChip, closedForm.mte2() + extraRead / rereadRate, stores);

        double hits = Math.max(0, read - run.bytes(Channel.HBM_READ));
        charge(Cause.EVICTION, onChip, run.hbmUs() + hits / l2Rate, written / l2Rate);
        charge(Cause.OVERLAP, onChip, run.hbmUs(), read / l2Rate, written / l2Rate);
    }

    private void addIdleTime(ObservedRun run) {
        ResourceFloor modelled = ResourceFloor.highest(run);
        charge(Cause.IDLE_CORES, modelled.micros());
        ResourceFloor vector = ResourceFloor.ofPipe(run, PipeKind.VECTOR);
        ResourceFloor bottleneck = vector.micros() > modelled.micros() ? vector : modelled;
        charge(Cause.VECTOR_WORK, bottleneck.micros());

        double timeUs = run.result().timeUs();
        charge(Cause.FILL_AND_DRAIN, reachedUs + timeUs - run.activity().spanUs(bottleneck.pipes()));
        charge(Cause.STALLS, timeUs);
    }

    /** Moves the estimate to the largest of the terms, and charges the change to the cause. */
    private void charge(Cause cause, double... termsUs) {
        double largest = 0;
        for (double term : termsUs) {
            largest = Math.max(largest, term);
        }
        causesUs.put(cause, largest - reachedUs);
        reachedUs = largest;
    }
}
