package aicsim.kernel.attention;

import aicsim.core.pipe.Instruction;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.aicore.VectorOp;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.kernel.VectorFunction;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The on-chip instructions of a vector core in attention. Most blocks are alike, so each is made once. */
final class VectorWork {
    private static final int LANES = VectorOp.lanes(Float.SIZE);

    /** Remembers the instruction for the size that was last asked for. */
    private static final class Memo {
        private final BiFunction<Integer, Integer, Instruction> maker;
        private @Nullable Instruction made;
        private int madeRows;
        private int madeColumns;

        Memo(BiFunction<Integer, Integer, Instruction> maker) {
            this.maker = maker;
        }

        Instruction get(int rows, int columns) {
            if (made == null || rows != madeRows || columns != madeColumns) {
                made = maker.apply(rows, columns);
                madeRows = rows;
                madeColumns = columns;
            }
            return made;
        }
    }

    private final VectorCore core;
    private final Memo softmax;
    private final Memo rescale;
    private final Memo normalise;
    private final Memo toL1;

    VectorWork(VectorCore core, Family family, DataType type) {
        double step = VectorOp.ARITHMETIC.cyclesPerElement(family, Float.SIZE);
        double twoSteps = 2 * step / VectorOp.issuePorts(family);
        this.core = core;
        this.softmax = new Memo(
                (rows, keys) -> core.compute("softmax", (long) rows * keys, softmaxCycles(family, type, rows, keys)));
        this.rescale = elementwise("rescale and add", twoSteps);
        this.normalise = elementwise("divide and cast", twoSteps);
        this.toL1 = new Memo((rows, keys) -> core.copyToL1(type.bytes((long) rows * keys)));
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

    private Memo elementwise(String name, double cyclesPerElement) {
        return new Memo((rows, columns) ->
                core.compute(name, (long) rows * columns, cyclesPerElement * rows * Ints.up(columns, LANES)));
    }

    /** From scores to probabilities, with the running maximum and sum of each query. */
    Instruction softmax(int rows, int keys) {
        return softmax.get(rows, keys);
    }

    /** Scales the output so far to the new maximum, and adds a product to it. */
    Instruction rescale(int rows, int columns) {
        return rescale.get(rows, columns);
    }

    /** Turns the accumulator into the output, in place. */
    Instruction normalise(int rows, int columns) {
        return normalise.get(rows, columns);
    }

    Instruction toL1(int rows, int keys) {
        return toL1.get(rows, keys);
    }
}
