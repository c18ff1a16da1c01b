package aicsim.replay.skip;

import aicsim.hardware.aicore.Rounds;

/**
 * A loop of a {@link Rehearsal}. It leaves out what is simulated: all before the gap, and awaited rounds in it.
 *
 * <p>While the rounds inside a group find all their data in L2, they only keep it fresh. Then one in several is played,
 * and counts for the others. Each core plays different ones, and so does each group.
 */
final class RehearsedRounds implements Rounds {
    /** So many rounds at either end of a group are all played, and so many must go without a miss. */
    private static final int MARGIN = 4;

    private final int stride;
    private long phase;
    private double from;
    private double to;
    private boolean isInGap;
    private double roundMiddle;
    private double roundEnd;
    private double groupEnd;
    private boolean groupIsInGap;
    private int withoutMiss;
    private int passed;
    private int standsFor = 1;

    /** @param stride one in so many rounds is played at least */
    RehearsedRounds(int team, int stride) {
        this.stride = stride;
        this.phase = team;
    }

    void aimAt(double gapFrom, double gapTo) {
        from = gapFrom;
        to = gapTo;
        isInGap = false;
    }

    /** For how many rounds the present one counts: none if it is left over from before the gap. */
    int standsFor() {
        return isInGap ? standsFor : 0;
    }

    /** As in the simulation, a round belongs to the gap if more than half of it does. */
    boolean isPast(double shareOfGap) {
        return from >= to || (isInGap && roundMiddle >= from + shareOfGap * (to - from));
    }

    private boolean isBeforeGap(double work) {
        return work < from * (1 - UnitRounds.ROUNDING);
    }

    /** A transfer went to HBM. */
    void missed() {
        withoutMiss = 0;
    }

    @Override
    public boolean skips(double work) {
        double start = roundEnd;
        roundEnd += work;
        if (isBeforeGap(start)) {
            return true;
        }
        if (!isInGap) {
            isInGap = true;
            to += start - from;
        }
        boolean isQuiet = withoutMiss >= MARGIN && roundEnd + MARGIN * work < Math.min(groupEnd, to);
        if (++phase % stride != 0 && isQuiet) {
            passed++;
            return true;
        }
        roundMiddle = start + work / 2;
        standsFor = 1 + passed;
        passed = 0;
        withoutMiss++;
        return false;
    }

    @Override
    public boolean skipsAwaited(double work) {
        if (groupIsInGap) {
            return skips(work);
        }
        to += isInGap && roundEnd < to ? work : 0;
        roundEnd += work;
        return true;
    }

    @Override
    public boolean skipsGroup(double work) {
        groupEnd = roundEnd + work;
        groupIsInGap = !isBeforeGap(roundEnd) && groupEnd <= to;
        withoutMiss = 0;
        phase++;
        return groupEnd <= from && skips(work);
    }
}
