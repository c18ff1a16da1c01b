package aicsim.kernel.matmul.order;

import java.util.Collections;
import java.util.Iterator;
import java.util.Map;

/** How an output is cut into shares, which cores take in turn: core c takes shares c, c + P, ... with batch outermost. */
public interface TileOrder {
    /** How many shares one batch has. */
    long sharesPerBatch(TileGrid grid);

    /** The tiles of one share, in the order of their computation. */
    Iterator<Tile> share(TileGrid grid, int batch, long index);

    /** {@code order} and the keys that go with it. */
    Map<String, Object> keys();

    /** At most how many tiles there are. */
    default double tileEstimate(TileGrid grid) {
        return (double) grid.batch() * (double) grid.tilesPerBatch();
    }

    /** One core's tiles, made as they are asked for. */
    default Iterator<Tile> tilesOf(TileGrid grid, int core, int cores) {
        long perBatch = sharesPerBatch(grid);
        return new Iterator<>() {
            private long next = core;
            private Iterator<Tile> share = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                return share.hasNext() || next / perBatch < grid.batch();
            }

            @Override
            public Tile next() {
                if (!share.hasNext()) {
                    share = share(grid, (int) (next / perBatch), next % perBatch);
                    next += cores;
                }
                return share.next();
            }
        };
    }
}
