package aicsim.kernel.attention;

import aicsim.hardware.aicore.Rounds;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The blocks of one AI Core, in order. */
final class KeyBlocks implements Iterator<KeyBlock> {
    private final AttentionTiling tiling;
    private final Tasks tasks;
    private final Dealing dealing;
    private final int core;
    private final Rounds rounds;
    private long round;
    private long made;

    /** Null between tasks. */
    private Tasks.@Nullable Task task;

    private long key;
    private @Nullable KeyBlock ahead;

    KeyBlocks(AttentionTiling tiling, Tasks tasks, Dealing dealing, int core, Rounds rounds) {
        this.tiling = tiling;
        this.tasks = tasks;
        this.dealing = dealing;
        this.core = core;
        this.rounds = rounds;
    }

    @Override
    public boolean hasNext() {
        while (ahead == null) {
            if (task != null) {
                takeBlock(task);
            } else if (!takeTask()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public KeyBlock next() {
        KeyBlock block = hasNext() ? ahead : null;
        if (block == null) {
            throw new NoSuchElementException();
        }
        ahead = null;
        return block;
    }

    /** The first and last blocks of a task take and free its buffers, so they are left out only with all of it. */
    private void takeBlock(Tasks.Task of) {
        QueryTile.Span span = of.keys();
        int keys = (int) Math.min(tiling.blockKv(), span.end() - key);
        boolean first = key == span.first();
        boolean last = key + keys == span.end();
        double work = (double) of.tile().rows() * keys;
        boolean isEdge = first || last;
        if (!hasInside(span) || !(isEdge ? rounds.skipsAwaited(work) : rounds.skips(work))) {
            long slot = (long) core * tiling.blocksInFlight() + made++ % tiling.blocksInFlight();
            ahead = new KeyBlock(of.tile(), of.part(), key, keys, first, last, slot);
        }
        key += keys;
        task = last ? null : of;
    }

    private boolean hasInside(QueryTile.Span span) {
        return span.size() > 2L * tiling.blockKv();
    }

    private boolean skips(Tasks.Task next) {
        return hasInside(next.keys()) ? rounds.skipsGroup(work(next)) : rounds.skips(work(next));
    }

    private static double work(Tasks.Task task) {
        return (double) task.tile().rows() * (double) task.keys().size();
    }

    /** The work of all the core's tasks, in scores. */
    static double work(Tasks tasks, Dealing dealing, int core) {
        return LongStream.iterate(0, round -> round + 1)
                .map(round -> dealing.task(core, round))
                .takeWhile(number -> number >= 0)
                .mapToDouble(number -> tasks.task(number).map(KeyBlocks::work).orElse(0.0))
                .sum();
    }

    /** False if there is none left. */
    private boolean takeTask() {
        long number = dealing.task(core, round);
        if (number < 0) {
            return false;
        }
        round++;
        task = tasks.task(number).filter(next -> !skips(next)).orElse(null);
        key = task == null ? 0 : task.keys().first();
        return true;
    }
}
