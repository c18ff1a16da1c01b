package aicsim.kernel.attention;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** The blocks of one AI Core, in order. */
final class KeyBlocks implements Iterator<KeyBlock> {
    private final AttentionTiling tiling;
    private final Tasks tasks;
    private final Dealing dealing;
    private final int core;
    private long round;
    private long made;

    /** Null when there is none left. */
    private Tasks.@Nullable Task task;

    private long key;

    KeyBlocks(AttentionTiling tiling, Tasks tasks, Dealing dealing, int core) {
        this.tiling = tiling;
        this.tasks = tasks;
        this.dealing = dealing;
        this.core = core;
        takeTask();
    }

    @Override
    public boolean hasNext() {
        return task != null;
    }

    @Override
    public KeyBlock next() {
        if (task == null) {
            throw new NoSuchElementException();
        }
        QueryTile.Span span = task.keys();
        int keys = (int) Math.min(tiling.blockKv(), span.end() - key);
        long slot = (long) core * tiling.blocksInFlight() + made++ % tiling.blocksInFlight();
        KeyBlock block =
                new KeyBlock(task.tile(), task.part(), key, keys, key == span.first(), key + keys == span.end(), slot);
        key += keys;
        if (block.last()) {
            takeTask();
        }
        return block;
    }

    private void takeTask() {
        task = null;
        while (task == null) {
            long number = dealing.task(core, round++);
            if (number < 0) {
                return;
            }
            task = tasks.task(number).orElse(null);
        }
        key = task.keys().first();
    }
}
