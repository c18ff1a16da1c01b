package aicsim.kernel.vector;

import static aicsim.kernel.vector.VectorFunctionOp.AXIS;
import static aicsim.kernel.vector.VectorFunctionOp.BATCH;
import static aicsim.kernel.vector.VectorFunctionOp.DTYPE;
import static aicsim.kernel.vector.VectorFunctionOp.DTYPE_OUT;
import static aicsim.kernel.vector.VectorFunctionOp.FN;
import static aicsim.kernel.vector.VectorFunctionOp.FUSED;
import static aicsim.kernel.vector.VectorFunctionOp.M;
import static aicsim.kernel.vector.VectorFunctionOp.N;

import aicsim.hardware.Ints;
import aicsim.hardware.aicore.VectorOp;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.hardware.memory.Layout;
import aicsim.hardware.memory.Region;
import aicsim.hardware.memory.TensorView;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.kernel.Extents;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.VectorFunction;

/**
 * What is to be computed, and what that costs a vector core in cycles and in UB. Rows are what the function reduces:
 * along {@link Axis#M} they are the columns in memory.
 *
 * @param planes the matrices of a batch, where they cannot be stacked into one
 * @param joined the two inputs are the left and right halves of one matrix, as the vendor's SwiGLU takes them
 * @param fused the function's steps pass their results in registers
 */
record VectorShape(
        Family family,
        VectorFunction function,
        long planes,
        long m,
        long n,
        Axis axis,
        DataType in,
        DataType out,
        boolean joined,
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
        DataType in = keys.get(DTYPE).orElse(function == VectorFunction.DEQUANT ? DataType.INT32 : DataType.BF16);
        DataType out = keys.get(DTYPE_OUT).orElseGet(() -> usualOutput(function, in));
        Layout matrix = Extents.matrix(keys, M, N, in);
        long batch = keys.read(BATCH);
        if (matrix.rows() * matrix.columns() > Extents.MAX_ELEMENTS / batch) {
            throw keys.error(BATCH, "batch x m x n is past the limit of " + Extents.MAX_ELEMENTS + " elements");
        }
        Axis axis = keys.read(AXIS);
        if (axis == Axis.M && function != VectorFunction.SOFTMAX) {
            throw keys.error(AXIS, "only softmax can run along m");
        }
        VectorShape shape = new VectorShape(
                family,
                function,
                axis == Axis.M ? batch : 1,
                axis == Axis.M ? matrix.rows() : batch * matrix.rows(),
                matrix.columns(),
                axis,
                in,
                out,
                function == VectorFunction.SWIGLU && !keys.has(KernelKeys.TENSOR_B),
                keys.read(FUSED));
        if (keys.has(KernelKeys.TENSOR_B) && !shape.hasB()) {
            throw keys.error(KernelKeys.TENSOR_B, Names.of(function) + " has one input, a; its output is c");
        }
        if (!shape.fused && !shape.gainsByFusing()) {
            keys.setAside(FUSED, "where the function costs this chip the same either way");
        }
        return shape;
    }

    private boolean gainsByFusing() {
        VectorShape whole = new VectorShape(family, function, planes, m, n, axis, in, out, joined, true);
        return whole.cycles(1, 1) != cycles(1, 1) || whole.widensInUb() != widensInUb();
    }

    private static DataType usualOutput(VectorFunction function, DataType in) {
        return switch (function) {
            case QUANT -> DataType.INT8;
            case DEQUANT -> DataType.BF16;
            case CAST -> in.bits() == Short.SIZE ? DataType.FP32 : DataType.BF16;
            default -> in;
        };
    }

    boolean reducesRows() {
        return function.rowReductions() > 0;
    }

    /** Whether rows mean nothing to the function, which then takes the matrix as one long row. */
    boolean isFlat() {
        return !reducesRows() && !joined;
    }

    long rows() {
        if (axis == Axis.M) {
            return n;
        }
        return isFlat() ? 1 : m;
    }

    long columns() {
        if (axis == Axis.M) {
            return m;
        }
        return isFlat() ? m * n : n;
    }

    /** The fewest rows that a tile has room for: along m, a block of UB lies across several. */
    long rowsPerBlock() {
        return axis == Axis.M ? UB_BLOCK_BITS / in.bits() : 1;
    }

    /** The rows that Vector works on at once. */
    long rowsPerRegister() {
        return axis == Axis.M ? VectorOp.lanes(function.workingBits(in, out)) : 1;
    }

    /** An operand with so many rows and columns in each plane. */
    Layout layout(long rows, long columns, DataType type) {
        return axis == Axis.M
                ? new Layout(planes, columns, rows, type.bits(), false)
                : Layout.matrix(rows, columns, type);
    }

    Region region(TensorView view, long plane, long row, long rows, long column, long columns) {
        return axis == Axis.M
                ? view.region(plane, column, columns, row, rows)
                : view.region(plane, row, rows, column, columns);
    }

    /** Whether b is one row of weights that serves every row. */
    boolean hasWeights() {
        return function == VectorFunction.RMS_NORM;
    }

    boolean hasB() {
        return hasWeights() || (function.inputs() == 2 && !joined);
    }

    /** The elements of UB that so many columns of a row take. */
    long padded(long columns) {
        return axis == Axis.M ? columns : Ints.up(columns, UB_BLOCK_BITS / in.bits());
    }

    /** The UB that tiles of this size take, in so many slots for the inputs and as many for the output. */
    long ubBytes(long rows, long columns, int slots) {
        long elements = Ints.up(rows, rowsPerBlock()) * padded(columns);
        long weights = hasWeights() ? in.bytes(padded(columns)) * (columns < n ? slots : 1) : 0;
        return slots * (function.inputs() * in.bytes(elements) + out.bytes(elements))
                + weights
                + (widensInUb() ? Float.BYTES * elements : 0);
    }

    /** A family that widens in its registers needs no copy in UB, unless it has to come back to the row. */
    private boolean widensInUb() {
        return function != VectorFunction.CAST
                && function.workingBits(in, out) > in.bits()
                && (reducesRows() || !fused || !family.widensInRegisters());
    }

    /**
     * Each row takes whole registers, and a reduction across their lanes; only softmax packs short rows together. Along
     * m each row has one lane, and needs no such reduction.
     */
    double cycles(long rows, long columns) {
        int bits = function.workingBits(in, out);
        int lanes = VectorOp.lanes(bits);
        double perElement =
                fused ? function.cyclesPerElement(family, in, out) : function.unfusedCyclesPerElement(family, in, out);
        if (axis == Axis.M) {
            return (double) (Ints.up(rows, lanes) * columns) * perElement;
        }
        if (function == VectorFunction.SOFTMAX && 2 * padded(columns) <= lanes) {
            return (double) (rows * padded(columns)) * perElement;
        }
        double reductions = function.rowReductions() * lanes * VectorOp.REDUCE.cyclesPerElement(family, bits);
        return (double) rows * ((double) Ints.up(columns, lanes) * perElement + reductions);
    }

    @Override
    public String toString() {
        return Names.of(function) + " " + (planes > 1 ? planes + " x " : "") + m + "x" + n
                + (axis == Axis.M ? " along m " : " ") + in + (out == in ? "" : " to " + out);
    }
}
