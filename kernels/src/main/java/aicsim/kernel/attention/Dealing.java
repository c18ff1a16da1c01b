package aicsim.kernel.attention;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which core does which tasks, and in what order. */
interface Dealing {
    /** The number of a core's task in this round, or -1 if it has done them all. */
    long task(int core, long round);

    static Dealing of(AttentionTiling tiling, Tasks tasks, int cores) {
        return tiling.shape().isRagged() ? byLoad(tasks, cores, tiling.blockKv()) : toAndFro(tasks.count(), cores);
    }

    /** Forwards and then backwards, which evens out the growing work under a causal mask. */
    private static Dealing toAndFro(long count, int cores) {
        return (core, round) -> {
            long task = round * cores + (round % 2 == 0 ? core : cores - 1 - core);
            return task < count ? task : -1;
        };
    }

    /** From the longest sequence down, each task goes to the core with the fewest keys so far. */
    private static Dealing byLoad(Tasks tasks, int cores, int keysLostPerTask) {
        long[] loads = new long[cores];
        List<LongList> hands =
                Stream.<LongList>generate(LongArrayList::new).limit(cores).toList();
        Queue<Integer> lightest = new PriorityQueue<>(
                Comparator.<Integer>comparingLong(core -> loads[core]).thenComparingInt(core -> core));
        IntStream.range(0, cores).forEach(lightest::add);
        for (long number = tasks.count() - 1; number >= 0; number--) {
            Optional<Tasks.Task> task = tasks.task(number);
            if (task.isPresent()) {
                int core = lightest.remove();
                hands.get(core).add(number);
                loads[core] += task.get().keys().size() + keysLostPerTask;
                lightest.add(core);
            }
        }
        return (core, round) -> round < hands.get(core).size() ? hands.get(core).getLong((int) round) : -1;
    }
}
