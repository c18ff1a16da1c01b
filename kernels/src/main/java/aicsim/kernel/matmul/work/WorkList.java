package aicsim.kernel.matmul.work;

import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.ToDoubleFunction;

/** A matmul as numbered shares of jobs. Core c of P takes shares c, c + P, ..., with no barrier between the rounds. */
public interface WorkList {
    /** Counts stop here. No kernel that is short enough to run has so many shares. */
    long COUNTLESS = 1L << 60;

    long shares();

    /** The jobs of one share, in the order of their computation; there may be none. */
    Iterator<Job> share(long index);

    /** About the sum of a cost over all jobs, worked out from a few that stand for the rest. */
    double sum(ToDoubleFunction<Job> cost);

    /** One core's jobs, made as they are asked for. */
    default Iterator<Job> jobsOf(int core, int cores) {
        long shares = shares();
        return new Iterator<>() {
            private long next = core;
            private Iterator<Job> share = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                while (!share.hasNext() && next < shares) {
                    share = share(next);
                    next += cores;
                }
                return share.hasNext();
            }

            @Override
            public Job next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return share.next();
            }
        };
    }

    /** Whether the job uses what the one before it left in L1, so that neither can be left out without the other. */
    default boolean continuesRound(Job job) {
        return false;
    }

    /** How many shares the last round has: from 1 to {@code cores}. */
    default int lastRound(int cores) {
        return (int) ((shares() - 1) % cores) + 1;
    }
}
