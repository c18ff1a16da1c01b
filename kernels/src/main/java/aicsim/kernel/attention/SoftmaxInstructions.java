package aicsim.kernel.attention;

import aicsim.core.pipe.Instruction;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.aicore.VectorOp;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.kernel.emit.SizeCache;

/** The on-chip instructions of a vector core, by their rows and columns. */
final class SoftmaxInstructions {
    private static final int LANES = VectorOp.lanes(Float.SIZE);

    /** Running maximum, subtract, accumulate and scale; besides them come an exp and a cast. */
    private static final int FORWARD_STEPS = 4;

    /** Scale, subtract and divide give P again; subtract and multiply give dS. There is an exp, and each is cast. */
    private static final int BACKWARD_STEPS = 5;

    /** A query's maximum and its sum, which the backward pass is given. */
    private static final int REDUCTIONS = 2;

    /** Cast, add the offset and multiply by the scale. */
    private static final int WIDENING_STEPS = 3;

    /** From scores to probabilities, with the running maximum and sum of each query; or to P and dS. */
    final SizeCache<Instruction> softmax;

    /** Scales the output so far to the new maximum, and adds a product to it. */
    final SizeCache<Instruction> rescale;

    /** Turns the accumulator into the output, in place. */
    final SizeCache<Instruction> normalise;

    /** From the type of the cache to that of Cube. */
    final SizeCache<Instruction> widen;

    final SizeCache<Instruction> toL1;

    private final VectorCore core;
    private final Family family;
    private final AttentionShape shape;

    SoftmaxInstructions(VectorCore core, CoreContext context) {
        this.core = core;
        this.family = context.chip().family();
        this.shape = context.shape();
        DataType type = shape.type();
        this.softmax = new SizeCache<>(
                (rows, keys) -> core.compute("softmax", rows * keys, softmaxCycles((int) rows, (int) keys)));
        this.rescale = elementwise("rescale and add", 2, Float.SIZE);
        this.normalise = elementwise("divide and cast", 2, Float.SIZE);
        this.widen = elementwise("widen", WIDENING_STEPS, type.bits());
        this.toL1 = new SizeCache<>((rows, keys) -> core.copyToL1(type.bytes(rows * keys)));
    }

    /**
     * A register holds the scores of one key for many queries, and the maxima and sums need no reduction across lanes;
     * or, if the queries are too few for that to pay, those of one query.
     */
    private double softmaxCycles(int rows, int keys) {
        int casts = shape.type().bits() == Float.SIZE ? 0 : shape.scoreMatrices();
        int steps = shape.backward() ? BACKWARD_STEPS : FORWARD_STEPS;
        double perElement =
                (steps * cycles(VectorOp.ARITHMETIC) + cycles(VectorOp.TRANSCENDENTAL) + casts * cycles(VectorOp.CAST))
                        / VectorOp.issuePorts(family);
        double reductions = shape.backward() ? 0 : REDUCTIONS * LANES * cycles(VectorOp.REDUCE);
        return Math.min(
                perElement * Ints.up(rows, LANES) * keys, rows * (perElement * Ints.up(keys, LANES) + reductions));
    }

    private double cycles(VectorOp step) {
        return step.cyclesPerElement(family, Float.SIZE);
    }

    private SizeCache<Instruction> elementwise(String name, int steps, int bits) {
        double perElement = steps * VectorOp.ARITHMETIC.cyclesPerElement(family, bits) / VectorOp.issuePorts(family);
        return new SizeCache<>((rows, columns) -> core.compute(
                name, rows * columns, perElement * (double) rows * (double) Ints.up(columns, VectorOp.lanes(bits))));
    }
}
