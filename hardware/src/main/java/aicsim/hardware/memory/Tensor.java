package aicsim.hardware.memory;

/** A stretch of global memory. Its cells have consecutive numbers, which no other tensor of the same L2 has. */
public final class Tensor {
    /** Receives the cells that a region touches. */
    interface CellVisitor {
        void visit(long cell, long cellBytes, long touchedBytes);
    }

    private final Grid grid;
    private final long firstCell;

    /** Whether any kernel has used it yet. */
    boolean used;

    Tensor(Grid grid, long firstCell) {
        this.grid = grid;
        this.firstCell = firstCell;
    }

    long bytes() {
        return grid.layout.bytes();
    }

    void visit(Region region, CellVisitor visitor) {
        Layout seen = region.view().use().layout();
        if (seen.hasShapeOf(grid.layout)) {
            visitBox(region, visitor);
            return;
        }
        // Under another shape, a tile stands for the run of bytes at its place in tile order. That is exact in how
        // much is shared and evicted, and approximate in which tile meets which.
        long start = (region.plane() * seen.rows() + region.row()) * seen.pitch() + region.firstByte() * region.rows();
        visitRun(start, Math.min(bytes(), start + region.bytes()), visitor);
    }

    private void visitBox(Region region, CellVisitor visitor) {
        long endRow = Math.min(region.row() + region.rows(), grid.layout.rows());
        long endByte = region.firstByte() + region.rowBytes();
        long firstColumn = quotient(region.firstByte(), grid.cellWidth);
        for (long row = region.row(), band = quotient(row, grid.cellRows); row < endRow; band++) {
            long rows = Math.min(endRow, (band + 1) * grid.cellRows) - row;
            long bandCell = firstCell + (region.plane() * grid.bands + band) * grid.cellsPerBand;
            for (long at = region.firstByte(), column = firstColumn; at < endByte; column++) {
                long width = Math.min(endByte, (column + 1) * grid.cellWidth) - at;
                visitor.visit(bandCell + column, grid.rowsOfBand(band) * grid.widthOfCell(column), rows * width);
                at += width;
            }
            row += rows;
        }
    }

    /** Exact for offsets in a tensor, and several times quicker than a 64-bit integer division. */
    private static long quotient(long offset, long step) {
        return (long) ((double) offset / (double) step);
    }

    /** Visits bytes {@code start} to {@code end}, counted cell by cell. */
    void visitRun(long start, long end, CellVisitor visitor) {
        long pitch = grid.layout.pitch();
        long planeBytes = grid.layout.rows() * pitch;
        for (long at = start; at < end; ) {
            long band = at % planeBytes / (grid.cellRows * pitch);
            long inBand = at % planeBytes - band * grid.cellRows * pitch;
            long rows = grid.rowsOfBand(band);
            long column = inBand / (rows * grid.cellWidth);
            long cellBytes = rows * grid.widthOfCell(column);
            long touched = Math.min(end - at, cellBytes - (inBand - column * rows * grid.cellWidth));
            visitor.visit(
                    firstCell + (at / planeBytes * grid.bands + band) * grid.cellsPerBand + column, cellBytes, touched);
            at += touched;
        }
    }
}
