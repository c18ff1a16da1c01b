package aicsim.kernel.matmul.order;

import aicsim.input.KeyValues;
import java.util.Iterator;

/** How an output is cut into shares, which cores take in turn: core c takes shares c, c + P, ... with batch outermost. */
public interface TileOrder {
    /** How many shares one batch has. */
    long sharesPerBatch(TileGrid grid);

    /** The tiles of one share, in the order of their computation. */
    Iterator<Tile> share(TileGrid grid, int batch, long index);

    /** {@code order} and the keys that go with it. */
    KeyValues keys();

    /** How many tiles there are. */
    default double tileEstimate(TileGrid grid) {
        return (double) grid.batch() * (double) grid.tilesPerBatch();
    }
}
