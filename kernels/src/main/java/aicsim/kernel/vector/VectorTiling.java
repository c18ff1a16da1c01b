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
 * @param blocks the vector cores that are started; where the work does not divide evenly, the last find no task
 */
record VectorTiling(VectorShape shape, long elements, int slots, int blocks) {
    /** Some rows and columns of one plane. */
    record Tile(long plane, long row, long rows, long column, long columns) {}

    /** Where each step's tile lies, from sizes that are worked out once. */
    record Tiles(VectorShape shape, long rows, long columns, long bands, long pieces) {
        Tile at(long task, long step) {
            long band = shape.reducesRows() ? task : task / pieces;
            long row = band % bands * rows;
            long column = (shape.reducesRows() ? step : task) % pieces * columns;
            return new Tile(
                    band / bands,
                    row,
                    Math.min(rows, shape.rows() - row),
                    column,
                    Math.min(columns, shape.columns() - column));
        }
    }

    /** Default tiles start on whole requests to global memory. */
    static final int GRAIN = 512;

    /** An elementwise kernel gives each core so many tiles, to overlap its pipes, unless they would be tiny. */
    private static final int LEAST_TILES = 4;

    private static final int LEAST_ELEMENTS = 4096;

    /** The library starts a core for each so many bytes of an elementwise function's widest operand. */
    private static final int BYTES_PER_BLOCK = 4096;

    static VectorTiling read(Fields keys, VectorShape shape, Chip chip, int mostUnits) {
        int units = (int) Math.min(mostUnits, usualBlocks(shape));
        int slots = keys.read(UB_BUFFERS);
        long elements =
                keys.get(TILE_ELEMENTS).orElseGet(() -> usualElements(shape, slots, chip.bytes(Figure.UB_SIZE), units));

        long tasks = new VectorTiling(shape, elements, slots, units).tasks();
        VectorTiling tiling =
                new VectorTiling(shape, elements, slots, (int) Math.min(mostUnits, Math.max(units, tasks)));
        String what = "tiles of " + elements + " elements in " + slots + (slots == 1 ? " slot" : " slots");
        Extents.requireRoom(keys, TILE_ELEMENTS, what, tiling.ubBytes(), chip, Figure.UB_SIZE);
        return tiling;
    }

    /** Other functions have a core for each row. */
    private static long usualBlocks(VectorShape shape) {
        long rows = shape.planes() * Ints.ceilDiv(shape.rows(), shape.rowsPerRegister());
        if (!shape.isElementwise()) {
            return rows;
        }
        long bytes = shape.operands().streams().stream()
                .mapToLong(type -> type.bytes(shape.m() * shape.n()))
                .max()
                .orElseThrow();
        return Math.min(shape.isFlat() ? Long.MAX_VALUE : rows, Ints.ceilDiv(bytes, BYTES_PER_BLOCK));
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

    /** A row that is reduced and does not fit is read again: for its statistics, and last for the output. */
    int passes() {
        return piecesPerRow() > 1 ? shape.function().passes() : 1;
    }

    /** What one vector core takes at a time: a tile, or all the pieces of rows that are reduced. */
    long tasks() {
        return shape.planes() * bandsPerPlane() * (shape.reducesRows() ? 1 : piecesPerRow());
    }

    long stepsPerTask() {
        return shape.reducesRows() ? passes() * piecesPerRow() : 1;
    }

    Tiles tiles() {
        return new Tiles(shape, rows(), columns(), bandsPerPlane(), piecesPerRow());
    }

    String reason() {
        String line = shape.axis() == VectorShape.Axis.M ? "column" : "row";
        if (shape.reducesRows() && piecesPerRow() > 1) {
            String times = passes() == 2 ? "twice" : passes() + " times";
            return "a " + line + " is longer than a tile, so it is read " + (passes() == 1 ? "in pieces" : times);
        }
        return shape.isFlat() || piecesPerRow() > 1
                ? "elements are independent, so tiles stream through UB"
                : "whole " + line + "s fit in UB, " + rows() + " to a tile";
    }
}
