package aicsim.kernel.vector;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;
import aicsim.input.Fields;
import aicsim.kernel.Extents;
import aicsim.kernel.Kernel;

/**
 * How a matrix is cut to pass through UB: into some whole rows or, if those are too long, into pieces of one row.
 *
 * @param elements the most that a tile may take of each operand's slot
 */
record VectorTiling(VectorShape shape, long elements, int slots) {
    /** Default tiles start on whole requests to global memory. */
    private static final int GRAIN = 512;

    static VectorTiling read(Fields keys, VectorShape shape, Chip chip, int units) {
        int slots = keys.integer("ub_buffers", 1, Extents.MAX_SLOTS).orElse(2);
        long elements = keys.get("tile_elements")
                .map(given -> given.asLong(1, Kernel.MAX_SIZE))
                .orElseGet(() -> usualElements(shape, slots, chip.bytes(Figure.UB_SIZE), units));
        VectorTiling tiling = new VectorTiling(shape, elements, slots);
        String what = "tiles of " + elements + " elements in " + slots + (slots == 1 ? " slot" : " slots");
        Extents.requireRoom(keys, "tile_elements", what, tiling.ubBytes(), chip, Figure.UB_SIZE);
        return tiling;
    }

    /** The largest tiles that fit and give every vector core the same work. */
    private static long usualElements(VectorShape shape, int slots, long ubBytes, int units) {
        long n = shape.columns();
        if (!shape.isFlat() && shape.ubBytes(1, n, slots) <= ubBytes) {
            long perRow = shape.ubBytes(2, n, slots) - shape.ubBytes(1, n, slots);
            long most = 1 + (ubBytes - shape.ubBytes(1, n, slots)) / perRow;
            return Extents.evenStep(shape.rows(), units, most, 1) * shape.padded(n);
        }
        long most = Math.max(1, ubBytes / shape.ubBytes(1, GRAIN, slots)) * GRAIN;
        return Extents.evenStep(n, shape.isFlat() ? units : 1, most, GRAIN);
    }

    long rows() {
        return Math.max(1, Math.min(shape.rows(), elements / shape.padded(shape.columns())));
    }

    long columns() {
        return Math.min(elements, shape.columns());
    }

    long ubBytes() {
        return shape.ubBytes(rows(), columns(), slots);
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
        return Ints.ceilDiv(shape.rows(), rows()) * (takesTwoPasses() ? 1 : piecesPerRow());
    }

    String reason() {
        if (takesTwoPasses()) {
            return "a row is longer than a tile, so it is read twice";
        }
        return shape.isFlat() || piecesPerRow() > 1
                ? "elements are independent, so tiles stream through UB"
                : "whole rows fit in UB, " + rows() + " to a tile";
    }
}
