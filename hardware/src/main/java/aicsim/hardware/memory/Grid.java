package aicsim.hardware.memory;

import aicsim.hardware.Ints;
import java.util.List;

/**
 * The cells in which L2 tracks one tensor. A cell is fetched and evicted whole. The grid is chosen before the run so
 * that every user's transfers cover whole cells where that is cheap; a transfer that touches part of a cell fetches all
 * of it, as with a cache line.
 */
public final class Grid {
    /** No transfer of a declared size touches many more cells than this. */
    public static final int CELLS_PER_TILE = 16;

    /** A common divisor of two steps that is finer than this share of the smaller one is not worth its cost. */
    private static final int FINEST_SHARE = 4;

    final Layout layout;
    final long cellRows;
    final long cellWidth;
    final long bands;
    final long cellsPerBand;

    private Grid(Layout layout, long cellRows, long cellWidth) {
        this.layout = layout;
        this.cellRows = Math.min(cellRows, layout.rows());
        this.cellWidth = cellWidth;
        this.bands = Ints.ceilDiv(layout.rows(), this.cellRows);
        this.cellsPerBand = Ints.ceilDiv(layout.pitch(), cellWidth);
    }

    /** A grid for these users of one tensor. It takes the shape of the first that cuts the tensor's rows. */
    public static Grid of(List<TensorUse> users) {
        Layout layout = users.stream()
                .filter(use -> use.tileColumns() < use.layout().columns()
                        && use.layout().rows() > 1)
                .findFirst()
                .orElse(users.get(0))
                .layout();
        long rows = layout.rows();
        long width = layout.pitch();
        long smallestTile = Long.MAX_VALUE;
        long largestTile = 0;
        for (TensorUse use : users) {
            if (use.layout().hasShapeOf(layout)) {
                rows = commonStep(rows, use.tileRows(), layout.rows());
                width = commonStep(width, use.layout().bytesOf(use.tileColumns()), layout.pitch());
            }
            smallestTile = Math.min(smallestTile, use.tileBytes());
            largestTile = Math.max(largestTile, use.tileBytes());
        }
        while (rows % 2 == 0 && rows * width > smallestTile) {
            rows /= 2;
        }
        while (rows < layout.rows() && rows * width * CELLS_PER_TILE < largestTile) {
            rows *= 2;
        }
        while (width < layout.pitch() && Math.min(rows, layout.rows()) * width * CELLS_PER_TILE < largestTile) {
            width *= 2;
        }
        return ofWholeLines(layout, rows, width);
    }

    /** Neighbouring tiles that are smaller than a line share a cell, or each would take a line of L2 for itself. */
    private static Grid ofWholeLines(Layout layout, long rows, long width) {
        while (width < layout.pitch() && Math.min(rows, layout.rows()) * width < L2Cache.LINE_BYTES) {
            width *= 2;
        }
        while (rows < layout.rows() && rows * Math.min(width, layout.pitch()) < L2Cache.LINE_BYTES) {
            rows *= 2;
        }
        return new Grid(layout, rows, width);
    }

    /** A step that spans the whole extent asks for no cut. */
    private static long commonStep(long a, long b, long extent) {
        if (a >= extent || b >= extent) {
            return Math.min(extent, Math.min(a, b));
        }
        long divisor = Ints.gcd(a, b);
        return divisor * FINEST_SHARE >= Math.min(a, b) ? divisor : Math.min(a, b);
    }

    long cells() {
        return layout.planes() * bands * cellsPerBand;
    }

    long rowsOfBand(long band) {
        return Math.min(cellRows, layout.rows() - band * cellRows);
    }

    long widthOfCell(long column) {
        return Math.min(cellWidth, layout.pitch() - column * cellWidth);
    }
}
