package aicsim.kernel.matmul.stream;

import aicsim.hardware.aicore.Engine;
import aicsim.hardware.aicore.Rounds;
import aicsim.kernel.matmul.order.Tile;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.work.Job;
import aicsim.kernel.matmul.work.Schedule;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The jobs of a core that are simulated. A round is one job, or a run of jobs that share what L1 holds. */
final class JobRounds implements Iterator<Job> {
    private final Schedule schedule;
    private final Tiling tiling;
    private final Iterator<Job> jobs;
    private final Rounds rounds;
    private final Queue<Job> round = new ArrayDeque<>();
    private @Nullable Job ahead;

    private JobRounds(Schedule schedule, Tiling tiling, Iterator<Job> jobs, Rounds rounds) {
        this.schedule = schedule;
        this.tiling = tiling;
        this.jobs = jobs;
        this.rounds = rounds;
        this.ahead = jobs.hasNext() ? jobs.next() : null;
    }

    /** A barrier counts the partial sums, so none can be left out. Stream-K has some only among its last jobs. */
    static Iterator<Job> of(Schedule schedule, int core, Tiling tiling, Engine unit) {
        Rounds rounds = schedule.partials() == schedule.work().shares()
                ? Rounds.ALL
                : unit.rounds(() -> {
                    double sum = 0;
                    for (Iterator<Job> all = schedule.jobsOf(core); all.hasNext(); ) {
                        sum += work(all.next(), tiling);
                    }
                    return sum;
                });
        Iterator<Job> jobs = schedule.jobsOf(core);
        return rounds == Rounds.ALL ? jobs : new JobRounds(schedule, tiling, jobs, rounds);
    }

    /** A narrow tile saves more of Cube's time than of the loads', and either may set the pace: the mean of the two. */
    private static double work(Job job, Tiling tiling) {
        Tile tile = job.tile();
        double products = (double) tile.rows() * tile.columns() * (tiling.baseM() + tiling.baseN());
        double loads = (double) (tile.rows() + tile.columns()) * tiling.baseM() * tiling.baseN();
        return (products + loads) * job.batches() * job.depth();
    }

    @Override
    public boolean hasNext() {
        while (round.isEmpty() && ahead != null) {
            boolean isCounted = schedule.partials() > 0 && ahead.isPartial();
            double work = 0;
            do {
                round.add(ahead);
                work += work(ahead, tiling);
                ahead = jobs.hasNext() ? jobs.next() : null;
            } while (ahead != null && schedule.work().continuesRound(ahead));
            if (isCounted ? rounds.skipsAwaited(work) : rounds.skips(work)) {
                round.clear();
            }
        }
        return !round.isEmpty();
    }

    @Override
    public Job next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return round.remove();
    }
}
