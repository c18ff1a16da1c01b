package aicsim.kernel.vector;

import aicsim.hardware.Ints;
import aicsim.hardware.aicore.VectorOp;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.hardware.memory.Layout;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.kernel.Extents;
import aicsim.kernel.VectorFunction;

/**
 * What is to be computed, and what that costs a vector core in cycles and in UB.
 *
 * @param joined the two inputs are the left and right halves of one matrix, as the vendor's SwiGLU takes them
 */
record VectorShape(Family family, VectorFunction function, long m, long n, DataType in, DataType out, boolean joined) {
    /** Every row starts on a block of UB. */
    private static final int UB_BLOCK_BITS = 256;

    static VectorShape read(Fields keys, Family family) {
        VectorFunction function = VectorFunction.read(keys.require("fn"));
        DataType in = keys.get("dtype")
                .map(DataType::read)
                .orElse(function == VectorFunction.DEQUANT ? DataType.INT32 : DataType.BF16);
        DataType out = keys.get("dtype_out").map(DataType::read).orElseGet(() -> usualOutput(function, in));
        Layout matrix = Extents.matrix(keys, in);
        boolean joined = function == VectorFunction.SWIGLU && !keys.has("tensor_b");
        VectorShape shape = new VectorShape(family, function, matrix.rows(), matrix.columns(), in, out, joined);
        if (keys.has("tensor_b") && !shape.hasB()) {
            throw keys.error("tensor_b", Names.of(function) + " has one input, a; its output is c");
        }
        return shape;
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
        return isFlat() ? 1 : m;
    }

    long columns() {
        return isFlat() ? m * n : n;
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
        return roundUp(columns, UB_BLOCK_BITS / in.bits());
    }

    /** The UB that tiles of this size take, in so many slots for the inputs and as many for the output. */
    long ubBytes(long rows, long columns, int slots) {
        long elements = rows * padded(columns);
        long weights = hasWeights() ? in.bytes(padded(columns)) * (columns < n ? slots : 1) : 0;
        return slots * (function.inputs() * in.bytes(elements) + out.bytes(elements))
                + weights
                + (widensInUb() ? Float.BYTES * elements : 0);
    }

    /** The 950 widens in its registers, unless it has to come back to the row. */
    private boolean widensInUb() {
        return function != VectorFunction.CAST
                && function.workingBits(in, out) > in.bits()
                && (reducesRows() || family != Family.ASCEND950);
    }

    /** Each row takes whole registers, and a reduction across their lanes; only softmax packs short rows together. */
    double cycles(long rows, long columns) {
        int bits = function.workingBits(in, out);
        int lanes = VectorOp.lanes(bits);
        double perElement = function.cyclesPerElement(family, in, out);
        if (function == VectorFunction.SOFTMAX && 2 * padded(columns) <= lanes) {
            return (double) (rows * padded(columns)) * perElement;
        }
        double reductions = function.rowReductions() * lanes * VectorOp.REDUCE.cyclesPerElement(family, bits);
        return (double) rows * ((double) roundUp(columns, lanes) * perElement + reductions);
    }

    private static long roundUp(long value, long multiple) {
        return Ints.ceilDiv(value, multiple) * multiple;
    }

    @Override
    public String toString() {
        return Names.of(function) + " " + m + "x" + n + " " + in + (out == in ? "" : " to " + out);
    }
}
