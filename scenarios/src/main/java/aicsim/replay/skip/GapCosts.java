package aicsim.replay.skip;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Traffic;
import org.jspecify.annotations.Nullable;

/**
 * The time and traffic of all gaps so far. A gap is first given the rates of the stretch before it. Once the stretch after
 * it is known, half of it is given those instead.
 *
 * <p>A warm-up is slower than its rounds would have been, and that excess is taken off. It too is known only later, so
 * meanwhile that of the warm-up before stands for it.
 */
final class GapCosts {
    /** So much work of so many cores, after a stretch that went like this. */
    record Gap(double work, double cores, Sample before, boolean projectsTraffic) {}

    private final Traffic traffic = new Traffic(PipeKind.ALL.size());
    private double picos;
    private @Nullable Gap last;

    /** What was simulated around the last gap, outside the windows; and around the one before. */
    private Sample warmUp = Sample.EMPTY;

    private Sample guessed = Sample.EMPTY;

    void warmedUp(Sample seen) {
        warmUp = seen;
    }

    void add(Gap gap) {
        if (last != null) {
            replace(last, last.work / 2, last.before, gap.before);
            replace(last, -guessed.work(), guessed, last.before);
            replace(last, warmUp.work(), warmUp, gap.before);
            replace(gap, warmUp.work(), warmUp, gap.before);
            guessed = warmUp;
        }
        charge(gap, gap.work, gap.before);
        last = gap;
    }

    /** Adds the bytes of a gap whose traffic is not projected. What held them back still is. */
    void count(Gap gap, Traffic.Snapshot bytes) {
        traffic.add(bytes.withLimitsOf(gap.before.trafficOf(gap.work * gap.cores)));
    }

    private void replace(Gap gap, double work, Sample wrong, Sample right) {
        if (!wrong.isEmpty()) {
            charge(gap, -work, wrong);
            charge(gap, work, right);
        }
    }

    private void charge(Gap gap, double work, Sample rates) {
        picos += work * rates.picosPerWork();
        if (gap.projectsTraffic) {
            traffic.add(rates.trafficOf(work * gap.cores));
        }
    }

    double picos() {
        return picos;
    }

    Traffic traffic() {
        return traffic;
    }
}
