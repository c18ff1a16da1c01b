package aicsim.replay.skip;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Traffic;
import org.jspecify.annotations.Nullable;

/**
 * The time and traffic of all gaps so far. A gap is first given the rates of the stretch before it. Once the stretch after
 * it is known, half of it is given those instead, and what the warm-up took beyond them is taken off.
 */
final class GapCosts {
    /** So much work of so many cores, after a stretch that went like this. */
    record Gap(double work, double cores, Sample before, boolean projectsTraffic) {}

    /** Of a gap's time, so much is not due until it has been corrected, since time that was shown cannot be taken back. */
    private static final double HELD_BACK = 0.15;

    private final Traffic traffic = new Traffic(PipeKind.ALL.size());
    private double picos;

    /** The gap that has not been corrected yet, and what was simulated around it outside the windows. */
    private @Nullable Gap open;

    private Sample warmUp = Sample.EMPTY;

    void add(Gap gap) {
        open = gap;
        warmUp = Sample.EMPTY;
        picos += gap.work * gap.before.picosPerWork();
        if (gap.projectsTraffic) {
            traffic.add(gap.before.trafficOf(gap.work * gap.cores));
        }
    }

    /** Adds the bytes of a gap whose traffic is not projected. What held them back still is. */
    void count(Gap gap, Traffic.Snapshot bytes) {
        traffic.add(bytes.withLimitsOf(gap.before.trafficOf(gap.work * gap.cores)));
    }

    void warmedUp(Sample seen) {
        warmUp = seen;
    }

    /** Corrects the last gap by the stretch after it, if there was one; once. */
    void settle(Sample after) {
        Gap gap = open;
        open = null;
        if (gap == null || after.isEmpty()) {
            return;
        }
        picos += gap.work / 2 * (after.picosPerWork() - gap.before.picosPerWork())
                + warmUp.work() * after.picosPerWork()
                - warmUp.picos();
        if (gap.projectsTraffic) {
            replace(gap.work / 2 * gap.cores, gap.before, after);
            replace(warmUp.work() * gap.cores, warmUp, after);
        }
    }

    private void replace(double work, Sample wrong, Sample right) {
        if (!wrong.isEmpty()) {
            traffic.add(wrong.trafficOf(-work));
            traffic.add(right.trafficOf(work));
        }
    }

    double picos() {
        return picos;
    }

    double duePicos() {
        return picos - (open == null ? 0 : HELD_BACK * open.work * open.before.picosPerWork());
    }

    Traffic traffic() {
        return traffic;
    }
}
