package aicsim.replay.skip;

import aicsim.core.pipe.PipeAccount;
import aicsim.hardware.aicore.Rounds;
import aicsim.hardware.aicore.Unit;
import aicsim.hardware.memory.Traffic;
import it.unimi.dsi.fastutil.doubles.DoubleArrayFIFOQueue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One loop of one unit, on its way through a gap, a warm-up and a window, again and again. It measures the window from
 * the start of one round to the start of another, so that whatever is in flight at the two ends cancels.
 *
 * <p>An answer depends only on the questions so far and on the {@link Crew}'s orders, which apply from a round that none
 * of its loops has reached. That is why the loops agree.
 */
final class UnitRounds implements Rounds {
    /** Sums of work that should be equal may differ by this share. */
    static final double ROUNDING = 1e-9;

    /** The simulation, as a loop sees it. */
    interface Surroundings {
        long now();

        Traffic traffic();

        /** A copy of the accounts of a unit's pipes, as they stand. */
        List<PipeAccount> accounts(Unit unit);

        /** The loop begins a round that is simulated. */
        void roundBegins(double work);

        /** The first loop of a core has come to the gap. */
        void reachedGap();

        /** The loop has closed its window, or has ended without. */
        void measured();
    }

    private enum State {
        BEFORE_GAP,
        IN_GAP,
        WARMING,
        MEASURING,
        DONE
    }

    final Unit unit;

    final Crew crew;
    final SkippedPipes pipes = new SkippedPipes();
    double ran;
    double skipped;

    /** The latest window; empty if the loop ended first. */
    Sample window = Sample.EMPTY;

    /** What was simulated between that window and the one before. */
    Sample approach = Sample.EMPTY;

    private final Surroundings surroundings;
    private final double total;

    /** The work left out of each group that was begun, oldest first; that of the newest is still growing. */
    private final DoubleArrayFIFOQueue skippedInGroups = new DoubleArrayFIFOQueue();

    private State state = State.DONE;
    private long rounds;
    private double change;
    private double warmUp;
    private double length;
    private double since;
    private long markedAt;
    private double ranAtMark;
    private Traffic.@Nullable Snapshot trafficAtMark;
    private List<PipeAccount> open = List.of();

    UnitRounds(Unit unit, double total, Crew crew, Surroundings surroundings) {
        this.unit = unit;
        this.total = total;
        this.crew = crew;
        this.surroundings = surroundings;
    }

    /** Orders it to leave out what its crew's quota asks for, if this is a gap, then to warm up, and then to measure. */
    void order(boolean isGap, double warmUpWork, double windowWork) {
        state = isGap ? State.BEFORE_GAP : State.WARMING;
        warmUp = warmUpWork;
        length = windowWork;
        since = ran;
    }

    double meanRound() {
        return ran / (double) rounds;
    }

    double workLeft() {
        return total - ran - skipped;
    }

    @Override
    public void changesAfter(double work) {
        change = work;
    }

    /** How many of its change and its end are still ahead. */
    int phasesLeft() {
        return hasEnded() ? 0 : ran + skipped < change ? 2 : 1;
    }

    double workLeftInPhase() {
        return phasesLeft() == 2 ? change - ran - skipped : workLeft();
    }

    boolean hasEnded() {
        return workLeft() <= ROUNDING * total;
    }

    /** The work that was left out of the oldest group whose span has not been asked about. */
    double takeSkippedInGroup() {
        return skippedInGroups.isEmpty() ? 0 : skippedInGroups.dequeueDouble();
    }

    /** Rounds are whole, so it gets as near to the quota as it can, and makes up the rest in the next gap. */
    @Override
    public boolean skips(double work) {
        if (isInGap() && work < 2 * (crew.quota - skipped) && work < workLeft() - ROUNDING * total) {
            skipped += work;
            if (!skippedInGroups.isEmpty()) {
                skippedInGroups.enqueue(skippedInGroups.dequeueLastDouble() + work);
            }
            return true;
        }
        if (state == State.IN_GAP) {
            state = State.WARMING;
            since = ran;
        }
        runs(work);
        return false;
    }

    @Override
    public boolean skipsGroup(double work) {
        if (isInGap() && work <= crew.quota - skipped) {
            skipped += work;
            return true;
        }
        skippedInGroups.enqueue(0);
        return false;
    }

    @Override
    public boolean skipsAwaited(double work) {
        runs(work);
        return false;
    }

    private void runs(double work) {
        crew.answeredAt = Math.max(crew.answeredAt, ran);
        boolean closes = state == State.MEASURING && hasRun(length);
        if (closes) {
            close();
        } else if (state == State.WARMING && hasRun(warmUp)) {
            open();
        }
        ran += work;
        rounds++;
        surroundings.roundBegins(work);
        if (closes || (state != State.DONE && hasEnded())) {
            state = State.DONE;
            surroundings.measured();
        }
    }

    private boolean isInGap() {
        if (state == State.BEFORE_GAP && crew.isAtGap(ran)) {
            state = State.IN_GAP;
            if (crew.lead() == this) {
                surroundings.reachedGap();
            }
        }
        crew.answeredAt = Math.max(crew.answeredAt, ran);
        return state == State.IN_GAP;
    }

    private boolean hasRun(double work) {
        return ran - since >= work * (1 - ROUNDING);
    }

    /** What has passed since the last mark. */
    private Sample mark() {
        Sample passed = trafficAtMark == null
                ? Sample.EMPTY
                : new Sample(
                        ran - ranAtMark,
                        (double) (surroundings.now() - markedAt),
                        surroundings.traffic().since(trafficAtMark));
        ranAtMark = ran;
        markedAt = surroundings.now();
        trafficAtMark = surroundings.traffic().snapshot();
        return passed;
    }

    private void open() {
        state = State.MEASURING;
        since = ran;
        approach = mark();
        open = surroundings.accounts(unit);
    }

    private void close() {
        window = mark();
        List<PipeAccount> accounts = surroundings.accounts(unit);
        for (int pipe = 0; pipe < accounts.size(); pipe++) {
            accounts.get(pipe).add(open.get(pipe).times(-1));
        }
        pipes.measured(accounts, ran - since, skipped);
    }
}
