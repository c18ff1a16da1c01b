package aicsim.kernel.attention;

import aicsim.hardware.Ints;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of one AI Core, in order. A task is one part of one tile. Tasks are dealt forwards and then backwards, which
 * evens out the growing work under a causal mask.
 */
final class KeyBlocks implements Iterator<KeyBlock> {
    private final AttentionTiling tiling;
    private final int core;
    private final int cores;
    private long round;
    private long made;

    /** Null when there is no task left. */
    private @Nullable QueryTile tile;

    private int part;
    private long firstBlock;
    private long nextBlock;
    private long endBlock;

    KeyBlocks(AttentionTiling tiling, int core, int cores) {
        this.tiling = tiling;
        this.core = core;
        this.cores = cores;
        takeTask();
    }

    @Override
    public boolean hasNext() {
        return tile != null;
    }

    @Override
    public KeyBlock next() {
        if (tile == null) {
            throw new NoSuchElementException();
        }
        int key = (int) (nextBlock * tiling.blockKv());
        int keys = Math.min(tiling.blockKv(), tile.keys() - key);
        long slot = (long) core * tiling.blocksInFlight() + made++ % tiling.blocksInFlight();
        KeyBlock block = new KeyBlock(tile, part, key, keys, nextBlock == firstBlock, nextBlock == endBlock - 1, slot);
        if (++nextBlock == endBlock) {
            takeTask();
        }
        return block;
    }

    private void takeTask() {
        do {
            long task = round * cores + (round % 2 == 0 ? core : cores - 1 - core);
            round++;
            if (task >= tiling.tiles() * tiling.splits()) {
                tile = null;
                return;
            }
            tile = QueryTile.of(tiling, task / tiling.splits());
            part = (int) (task % tiling.splits());
        } while (part >= tile.parts());
        long blocks = Ints.ceilDiv(tile.keys(), tiling.blockKv());
        firstBlock = blocks * part / tile.parts();
        nextBlock = firstBlock;
        endBlock = blocks * (part + 1) / tile.parts();
    }
}
