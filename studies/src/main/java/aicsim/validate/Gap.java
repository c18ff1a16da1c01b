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
        Estimate formula = ideal.result().analytic().orElseThrow();
        Gap gap = new Gap(formula.micros());
        gap.correctTerms(ideal, formula, (Matmul) ideal.kernel());
        gap.addIdleTime(ideal);
        gap.reach(Cause.OVERHEADS, timeUs);
        return gap.causesUs;
    }

    private void correctTerms(ObservedRun run, Estimate formula, Matmul matmul) {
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
        reach(Cause.PADDING, onChip, formula.mte2(), formula.fixpipe());

        double moreRead = read - formula.mte2Hbm() * hbmRate - formula.mte2L2() * l2Rate;
        double rereadRate = formula.branch() == Estimate.Branch.INPUTS_SPILL ? hbmRate : l2Rate;
        double stores = formula.fixpipe() * written / matmul.shape().outBytes();
        reach(Cause.TRAFFIC, onChip, formula.mte2() + moreRead / rereadRate, stores);

        double hits = Math.max(0, read - run.bytes(Channel.HBM_READ));
        reach(Cause.EVICTION, onChip, run.hbmUs() + hits / l2Rate, written / l2Rate);
        reach(Cause.OVERLAP, onChip, run.hbmUs(), read / l2Rate, written / l2Rate);
    }

    private void addIdleTime(ObservedRun run) {
        ResourceFloor known = ResourceFloor.highest(run);
        reach(Cause.IDLE_CORES, known.micros());
        ResourceFloor vector = ResourceFloor.ofPipe(run, PipeKind.VECTOR);
        ResourceFloor bottleneck = vector.micros() > known.micros() ? vector : known;
        reach(Cause.VECTOR_WORK, bottleneck.micros());

        double timeUs = run.result().timeUs();
        reach(Cause.FILL_AND_DRAIN, reachedUs + timeUs - run.activity().spanUs(bottleneck.pipes()));
        reach(Cause.STALLS, timeUs);
    }

    private void reach(Cause cause, double... termsUs) {
        double largest = 0;
        for (double term : termsUs) {
            largest = Math.max(largest, term);
        }
        causesUs.put(cause, largest - reachedUs);
        reachedUs = largest;
    }
}
