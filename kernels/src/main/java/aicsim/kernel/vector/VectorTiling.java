package aicsim.kernel.vector;

import static aicsim.kernel.vector.VectorFunctionOp.TILE_ELEMENTS;
import static aicsim.kernel.vector.VectorFunctionOp.UB_BUFFERS;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;
import aicsim.input.Fields;
import aicsim.kernel.Extents;

/**
 * How a matrix is cut to pass through UB: into some whole rows or, if those are too long, into pieces of one row.
 *
 * @param elements the most that a tile may take of each operand's slot
 */
record VectorTiling(VectorShape shape, long elements, int slots) {
    /** Default tiles start on whole requests to global memory. */
    private static final int GRAIN = 512;

    /** An elementwise kernel gives each core so many tiles, to overlap its pipes, unless they would be tiny. */
    private static final int LEAST_TILES = 4;

    private static final int LEAST_ELEMENTS = 4096;

    static VectorTiling read(Fields keys, VectorShape shape, Chip chip, int units) {
        int slots = keys.read(UB_BUFFERS);
        long elements =
                keys.get(TILE_ELEMENTS).orElseGet(() -> usualElements(shape, slots, chip.bytes(Figure.UB_SIZE), units));

        VectorTiling tiling = new VectorTiling(shape, elements, slots);
        String what = "tiles of " + elements + " elements in " + slots + (slots == 1 ? " slot" : " slots");
        Extents.requireRoom(keys, TILE_ELEMENTS, what, tiling.ubBytes(), chip, Figure.UB_SIZE);
        return tiling;
    }

    /** The largest tiles that fit and give every vector core the same work. */
    private static long usualElements(VectorShape shape, int slots, long ubBytes, int units) {
        long n = shape.columns();
        long block = shape.rowsPerBlock();
        long least = shape.ubBytes(block, n, slots);
        if (!shape.isFlat() && least <= ubBytes) {
            long perBlock = shape.ubBytes(2 * block, n, slots) - least;
            long most = block * (1 + (ubBytes - least) / perBlock);
            int unitsPerPlane = (int) Ints.ceilDiv(units, shape.planes());
            long rows = Extents.evenStep(shape.rows(), unitsPerPlane, most, shape.rowsPerRegister());
            return Ints.up(rows, block) * shape.padded(n);
        }
        long most = Math.max(1, ubBytes / shape.ubBytes(block, GRAIN, slots)) * GRAIN;
        if (shape.isFlat()) {
            long overlapping = Math.max(LEAST_ELEMENTS, Ints.ceilDiv(n, (long) units * LEAST_TILES * GRAIN) * GRAIN);
            return Extents.evenStep(n, units, Math.min(most, overlapping), GRAIN);
        }
        return block * Extents.evenStep(n, 1, most, GRAIN);
    }

    long rows() {
        long blocks = elements / shape.padded(shape.columns()) / shape.rowsPerBlock();
        return Math.min(shape.rows(), Math.max(1, blocks) * shape.rowsPerBlock());
    }

    long columns() {
        return Math.min(Math.max(1, elements / shape.rowsPerBlock()), shape.columns());
    }

    long ubBytes() {
        return shape.ubBytes(rows(), columns(), slots);
    }

    /** A band is the rows of one tile. */
    long bandsPerPlane() {
        return Ints.ceilDiv(shape.rows(), rows());
    }

    long piecesPerRow() {
        return Ints.ceilDiv(shape.columns(), columns());
    }

    /** A row that is reduced and does not fit is read twice: for its statistics, and then for the output. */
    boolean takesTwoPasses() {
        return shape.reducesRows() && piecesPerRow() > 1;
    }

    /** What one vector core takes at a time: a tile, or all the pieces of a row that takes two passes. */
    long tasks() {
        return shape.planes() * bandsPerPlane() * (takesTwoPasses() ? 1 : piecesPerRow());
    }

    String reason() {
        String line = shape.axis() == VectorShape.Axis.M ? "column" : "row";
        if (takesTwoPasses()) {
            return "a " + line + " is longer than a tile, so it is read twice";
        }
        return shape.isFlat() || piecesPerRow() > 1
                ? "elements are independent, so tiles stream through UB"
                : "whole " + line + "s fit in UB, " + rows() + " to a tile";
    }
}
