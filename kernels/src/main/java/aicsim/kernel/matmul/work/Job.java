package aicsim.kernel.matmul.work;

import aicsim.kernel.matmul.order.Tile;
import aicsim.kernel.matmul.spec.Side;

/**
 * What a core accumulates in L0C at once: a tile, over a stretch of K.
 *
 * @param tile in a grouped matmul its batch is the expert, and its row counts from the first expert's
 * @param batches how many consecutive batches have this tile computed together
 * @param part the place of this partial sum in the workspace, or {@link #WHOLE}
 */
public record Job(Tile tile, int batches, int kFrom, int kTo, long part) {
    static final long WHOLE = -1;

    static Job of(Tile tile, int k) {
        return new Job(tile, 1, 0, k, WHOLE);
    }

    public boolean isPartial() {
        return part != WHOLE;
    }

    public int depth() {
        return kTo - kFrom;
    }

    /** The first row of A, or column of B. */
    public int first(Side side) {
        return side == Side.A ? tile.row() : tile.column();
    }

    /** The rows of A, or the columns of B. */
    public int extent(Side side) {
        return side == Side.A ? tile.rows() : tile.columns();
    }
}
