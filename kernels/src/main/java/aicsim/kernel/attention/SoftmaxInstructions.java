package aicsim.kernel.attention;

import aicsim.core.pipe.Instruction;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.aicore.VectorOp;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.kernel.VectorFunction;
import aicsim.kernel.emit.SizeCache;

/** The on-chip instructions of a vector core's online softmax, by their rows and columns. */
final class SoftmaxInstructions {
    private static final int LANES = VectorOp.lanes(Float.SIZE);

    /** From scores to probabilities, with the running maximum and sum of each query. */
    final SizeCache<Instruction> softmax;

    /** Scales the output so far to the new maximum, and adds a product to it. */
    final SizeCache<Instruction> rescale;

    /** Turns the accumulator into the output, in place. */
    final SizeCache<Instruction> normalise;

    final SizeCache<Instruction> toL1;

    SoftmaxInstructions(VectorCore core, Family family, DataType type) {
        double step = VectorOp.ARITHMETIC.cyclesPerElement(family, Float.SIZE);
        double twoSteps = 2 * step / VectorOp.issuePorts(family);
        this.softmax = new SizeCache<>((rows, keys) ->
                core.compute("softmax", rows * keys, softmaxCycles(family, type, (int) rows, (int) keys)));
        this.rescale = elementwise(core, "rescale and add", twoSteps);
        this.normalise = elementwise(core, "divide and cast", twoSteps);
        this.toL1 = new SizeCache<>((rows, keys) -> core.copyToL1(type.bytes(rows * keys)));
    }

    /**
     * A register holds the scores of one key for many queries, and the maxima and sums need no reduction across lanes;
     * or, if the queries are too few for that to pay, those of one query.
     */
    private static double softmaxCycles(Family family, DataType type, int rows, int keys) {
        double perElement = VectorFunction.SOFTMAX.cyclesPerElement(family, DataType.FP32, type);
        double reductions =
                VectorFunction.SOFTMAX.rowReductions() * LANES * VectorOp.REDUCE.cyclesPerElement(family, Float.SIZE);
        return Math.min(
                perElement * Ints.up(rows, LANES) * keys, rows * (perElement * Ints.up(keys, LANES) + reductions));
    }

    private static SizeCache<Instruction> elementwise(VectorCore core, String name, double cyclesPerElement) {
        return new SizeCache<>((rows, columns) -> core.compute(
                name, rows * columns, cyclesPerElement * (double) rows * (double) Ints.up(columns, LANES)));
    }
}
