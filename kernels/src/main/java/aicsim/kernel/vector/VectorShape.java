package aicsim.kernel.vector;

import static aicsim.kernel.vector.VectorFunctionOp.AXIS;
import static aicsim.kernel.vector.VectorFunctionOp.BATCH;
import static aicsim.kernel.vector.VectorFunctionOp.FN;
import static aicsim.kernel.vector.VectorFunctionOp.FUSED;
import static aicsim.kernel.vector.VectorFunctionOp.M;
import static aicsim.kernel.vector.VectorFunctionOp.N;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.hardware.memory.Layout;
import aicsim.hardware.memory.Region;
import aicsim.hardware.memory.TensorView;
import aicsim.input.Fields;
import aicsim.kernel.Extents;
import aicsim.kernel.VectorFunction;
import aicsim.kernel.VectorOperand.Shape;
import aicsim.kernel.VectorSteps;
import aicsim.kernel.vector.VectorOperands.Typed;

/**
 * What is to be computed, and how it lies in memory and in UB. Rows are what the function reduces: along {@link Axis#M}
 * they are the columns in memory.
 *
 * @param planes the matrices of a batch, where they cannot be stacked into one
 * @param isFlat rows mean nothing to the function, which then takes the matrix as one long row
 * @param fused the function's steps pass their results in registers, if the family can do that
 */
record VectorShape(
        VectorFunction function,
        VectorOperands operands,
        VectorSteps steps,
        long planes,
        long m,
        long n,
        Axis axis,
        boolean isFlat,
        boolean fused) {
    /** The side of the matrix along which a function reduces. */
    enum Axis {
        M,
        N
    }

    /** Every row starts on a block of UB. */
    private static final int UB_BLOCK_BITS = 256;

    static VectorShape read(Fields keys, Family family) {
        VectorFunction function = keys.read(FN);
        VectorOperands operands = VectorOperands.read(keys, function, keys.read(N));
        Layout matrix = Extents.matrix(keys, M, N, operands.in());
        long batch = keys.read(BATCH);
        if (matrix.rows() * matrix.columns() > Extents.MAX_ELEMENTS / batch) {
            throw keys.error(BATCH, "batch x m x n is past the limit of " + Extents.MAX_ELEMENTS + " elements");
        }
        boolean reduces = function.rowReductions() > 0;
        Axis axis = keys.read(AXIS);
        if (axis == Axis.M
                && !(reduces && operands.inputs().stream().allMatch(input -> input.shape() == Shape.WHOLE))) {
            throw keys.error(
                    AXIS, "only a function that reduces, and whose inputs are whole, can run along m, as softmax does");
        }
        VectorShape shape = new VectorShape(
                function,
                operands,
                function.steps(family, operands.streams()),
                axis == Axis.M ? batch : 1,
                axis == Axis.M ? matrix.rows() : batch * matrix.rows(),
                matrix.columns(),
                axis,
                !reduces
                        && operands.all()
                                .allMatch(operand -> operand.shape() == Shape.WHOLE || operand.shape() == Shape.SCALAR),
                keys.read(FUSED));
        if (!shape.fused && !family.widensInRegisters()) {
            keys.setAside(FUSED, "on a chip whose every step is an instruction of its own");
        } else if (!shape.fused && shape.steps.count() + function.rowReductions() == 1) {
            keys.setAside(FUSED, "on a function of one step");
        }
        return shape;
    }

    boolean reducesRows() {
        return function.rowReductions() > 0;
    }

    /** Whether each element of the result depends only on the elements at its own place. */
    boolean isElementwise() {
        return isFlat
                || (!reducesRows()
                        && operands.all().allMatch(operand -> operand.shape().streams() > 0));
    }

    long rows() {
        if (axis == Axis.M) {
            return n;
        }
        return isFlat ? 1 : m;
    }

    long columns() {
        if (axis == Axis.M) {
            return m;
        }
        return isFlat ? m * n : n;
    }

    /** The fewest rows that a tile has room for: along m, a block of UB lies across several. */
    long rowsPerBlock() {
        return axis == Axis.M ? elementsPerBlock() : 1;
    }

    /** The rows that Vector works on at once. */
    long rowsPerRegister() {
        return axis == Axis.M ? steps.lanes() : 1;
    }

    /** How a whole operand lies in memory. */
    Layout layout(Typed operand) {
        return layout(operand, rows(), columns() * Math.max(1, operand.shape().streams()));
    }

    /** What an operand, or one of its halves, has of so many rows and columns in each plane. */
    Layout layout(Typed operand, long rows, long columns) {
        long height = height(operand, rows);
        long width = width(operand, columns);
        return axis == Axis.M
                ? new Layout(planes, width, height, operand.type().bits(), false)
                : Layout.matrix(height, width, operand.type());
    }

    /** The part of an operand, or of one of its halves, that goes with a tile. */
    Region region(Typed operand, TensorView view, int half, VectorTiling.Tile tile) {
        long row = spansRows(operand) ? tile.row() : 0;
        long column = spansColumns(operand) ? half * columns() + tile.column() : 0;
        long rows = height(operand, tile.rows());
        long columns = width(operand, tile.columns());
        return axis == Axis.M
                ? view.region(tile.plane(), column, columns, row, rows)
                : view.region(tile.plane(), row, rows, column, columns);
    }

    private static boolean spansRows(Typed operand) {
        return operand.shape() != Shape.ROW && operand.shape() != Shape.SCALAR;
    }

    private static boolean spansColumns(Typed operand) {
        return operand.shape() == Shape.ROW || operand.shape().streams() > 0;
    }

    private static long height(Typed operand, long rows) {
        return spansRows(operand) ? rows : 1;
    }

    private long width(Typed operand, long columns) {
        if (operand.shape() == Shape.HEAD) {
            return operands.headDim();
        }
        return spansColumns(operand) ? columns : 1;
    }

    /** The elements of UB that so many columns of a row take. */
    long padded(long columns) {
        return axis == Axis.M ? columns : Ints.up(columns, elementsPerBlock());
    }

    private int elementsPerBlock() {
        return UB_BLOCK_BITS / operands.in().bits();
    }

    /** The UB that tiles of this size take, in so many slots for the inputs and as many for the outputs. */
    long ubBytes(long rows, long columns, int slots) {
        long elements = Ints.up(rows, rowsPerBlock()) * padded(columns);
        long inSlots = operands.all()
                .mapToLong(operand -> switch (operand.shape()) {
                    case WHOLE, HALVES ->
                        operand.type().bytes(elements) * slots * operand.shape().streams();
                    case HEAD -> slots * operand.type().bytes(rows * operands.headDim());
                    case ROW ->
                        operand.isScale() ? 0 : operand.type().bytes(padded(columns)) * (columns < n ? slots : 1);
                    case COLUMN, SCALAR -> 0;
                })
                .sum();
        return inSlots + (widensInUb() ? Float.BYTES * elements : 0);
    }

    /** Whether all steps are one call, and pass their results in registers. */
    boolean staysInRegisters() {
        return fused && steps.family().widensInRegisters();
    }

    /** A function that stays in registers needs no wide copy in UB, unless it has to come back to the row. */
    private boolean widensInUb() {
        return function.computes()
                && function.workingBits(operands.streams()) > operands.in().bits()
                && (reducesRows() || !staysInRegisters());
    }

    @Override
    public String toString() {
        DataType in = operands.in();
        return function + " " + (planes > 1 ? planes + " x " : "") + m + "x" + n + (axis == Axis.M ? " along m " : " ")
                + in + (operands.out() == in ? "" : " to " + operands.out());
    }
}
