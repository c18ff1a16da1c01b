package aicsim.kernel.attention;

import static aicsim.hardware.aicore.PipeKind.MTE3;
import static aicsim.hardware.aicore.PipeKind.VECTOR;
import static aicsim.hardware.aicore.PipeKind.VECTOR_MTE2;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.memory.Region;
import aicsim.kernel.emit.Slots;

/**
 * A vector core's work on the scores of a block, for half of its queries. With a single query the second core has none,
 * and only passes the flags on. Going backward this is all that it does with a block.
 */
final class ScoreStage implements StageOrder.Stages {
    private final VectorCore core;
    private final CoreContext context;
    private final AttentionTiling tiling;
    private final int half;
    private final SoftmaxInstructions instructions;
    private final ScalarWork scalar;
    private final Slots scores;
    private final Slots probabilities;

    /** The slots in UB: for what MTE2 loads, and for probabilities on their way out. */
    private final Slots loaded;

    private final Slots outgoing;

    ScoreStage(VectorCore core, CoreContext context, int half) {
        this.core = core;
        this.context = context;
        this.tiling = context.tiling();
        this.half = half;
        this.instructions = new SoftmaxInstructions(core, context);
        this.scalar = context.scalarWork(core);
        this.scores = context.handovers().scores().half(half);
        this.probabilities = context.handovers().probabilities().half(half);
        this.loaded = Slots.within(core, "UB input", tiling.ubSlots(), VECTOR_MTE2, VECTOR);
        this.outgoing = Slots.within(core, "UB P", tiling.ubSlots(), VECTOR, MTE3);
    }

    @Override
    public void score(Code out, KeyBlock block) {
        int end = block.tile().firstRowOf(half + 1);
        int strip = tiling.stripRows(tiling.scoreColumns());
        int columns = tiling.shape().scoreMatrices() * block.keys();
        scalar.beginBlock(out, block);
        scores.consume(out);
        probabilities.acquire(out);
        for (int row = block.tile().firstRowOf(half); row < end; row += strip) {
            int rows = Math.min(strip, end - row);
            outgoing.acquire(out);
            computeOn(
                    out,
                    AttentionTensor.SCORES,
                    block,
                    row,
                    rows,
                    columns,
                    instructions.softmax.get(rows, block.keys()));
            outgoing.publish(out);
            outgoing.drain(out, sendProbabilities(block, row, rows, columns));
        }
        scores.release(out);
        probabilities.publish(out);
    }

    /** Works on a result of Cube, which is in UB already or has to be loaded from its workspace. */
    void computeOn(
            Code out, AttentionTensor result, KeyBlock block, int row, int rows, int columns, Instruction compute) {
        if (tiling.onChip()) {
            out.add(compute);
        } else {
            String name = result == AttentionTensor.SCORES ? "load S" : "load PV";
            loadAndCompute(out, name, context.views().region(result, block.slot(), row, rows, 0, columns), compute);
        }
    }

    void loadAndCompute(Code out, String name, Region region, Instruction compute) {
        loaded.fill(out, core.load(name, region));
        loaded.drain(out, compute);
    }

    private Instruction sendProbabilities(KeyBlock block, int row, int rows, int columns) {
        if (tiling.onChip()) {
            return instructions.toL1.get(rows, columns);
        }
        return core.store(
                "store P", context.views().region(AttentionTensor.PROBABILITIES, block.slot(), row, rows, 0, columns));
    }
}
