package aicsim.replay;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.DoubleSupplier;

/**
 * Divides a run's time into stretches, which are simulated, and gaps, which are projected. A stretch lasts until every
 * stream that is under way has passed a check in it, and is known well enough. Each gap is longer than the last, until
 * something changes.
 */
final class Stretches {
    private static final int GROWTH = 4;

    /** A gap is at most so many times as long as the stretch before it. */
    private static final int LONGEST_GAP = 1024;

    private final List<StreamCheck> checks;
    private final DoubleSupplier sensitivity;
    private final BitSet live = new BitSet();
    private final BitSet passed = new BitSet();
    private final long[] busyUntil;
    private boolean inGap;
    private long since;
    private double gapPicos;
    private long handover;
    private int gaps;

    Stretches(List<StreamCheck> checks, DoubleSupplier sensitivity) {
        this.checks = checks;
        this.sensitivity = sensitivity;
        this.busyUntil = new long[checks.size()];
    }

    /**
     * Whether to project a step that begins now. A simulated kernel does not feel a projected one, so after a change a step
     * keeps to the old way if it will end before those that were then under way.
     */
    boolean projects(int stream, long now, long expectedEnd) {
        if (inGap && (double) (now - since) >= gapPicos) {
            change(now);
        }
        busyUntil[stream] = expectedEnd;
        return expectedEnd <= handover ? !inGap : inGap;
    }

    /** A stream has begun or ended, which the others' paces may know nothing of. */
    void setLive(int stream, boolean isLive, long now) {
        if (live.get(stream) != isLive) {
            live.set(stream, isLive);
            gapPicos = 0;
            passed.clear();
            if (inGap) {
                change(now);
            }
            handover = now;
        }
    }

    void checked(int stream, boolean hasPassed, long now) {
        passed.set(stream, hasPassed);
        gapPicos = hasPassed ? gapPicos : 0;
        if (inGap) {
            return;
        }
        double times = sensitivity.getAsDouble();
        if (live.stream().allMatch(each -> passed.get(each) && checks.get(each).isTrusted(times))) {
            double stretchPicos = (double) (now - since);
            gapPicos = Math.min(GROWTH * Math.max(gapPicos, stretchPicos), LONGEST_GAP * stretchPicos);
            gaps++;
            change(now);
        }
    }

    int gaps() {
        return gaps;
    }

    private void change(long now) {
        inGap = !inGap;
        since = now;
        handover = Arrays.stream(busyUntil).max().orElse(now);
        passed.clear();
    }
}
