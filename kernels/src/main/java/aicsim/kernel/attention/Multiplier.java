package aicsim.kernel.attention;

import static aicsim.hardware.aicore.PipeKind.MTE1;
import static aicsim.hardware.aicore.PipeKind.MTE2;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.memory.Region;
import aicsim.kernel.emit.CubePipeline;
import aicsim.kernel.emit.SizeCache;
import aicsim.kernel.emit.Slots;
import java.util.List;

/** What a cube core does with any product of a block: it brings operands to L1, and takes them through L0 to Fixpipe. */
final class Multiplier {
    private final CubeCore cube;
    private final CoreContext context;
    private final L0Steps steps;
    private final CubePipeline pipeline;
    private final ScalarWork scalar;

    /** Used only if MTE2 has to fetch them from a workspace. */
    private final Slots loadedProbabilities;

    Multiplier(CubeCore cube, CoreContext context) {
        AttentionTiling tiling = context.tiling();
        this.cube = cube;
        this.context = context;
        this.steps = L0Steps.of(tiling, context.chip());
        this.pipeline = new CubePipeline(cube, tiling.l0Slots(), steps.l0cSlots(), false);
        this.scalar = context.scalarWork(cube);
        this.loadedProbabilities = Slots.within(cube, "L1 P", tiling.l1Slots(), MTE2, MTE1);
    }

    /** The products that sum over so many elements, by their rows and columns. */
    SizeCache<List<L0Steps.Piece>> ofDepth(int k) {
        return new SizeCache<>((m, n) -> steps.pieces(cube, (int) m, (int) n, k));
    }

    /** The products of so many columns, by their rows and depth. */
    SizeCache<List<L0Steps.Piece>> ofWidth(int n) {
        return new SizeCache<>((m, k) -> steps.pieces(cube, (int) m, n, (int) k));
    }

    /** The loads share a slot. */
    void loadAndAwait(Code out, Slots l1, Instruction... loads) {
        l1.acquire(out);
        for (Instruction load : loads) {
            out.add(load);
        }
        l1.publish(out);
        l1.consume(out);
    }

    /** MTE1 waits until what Vector made of the block's scores is in L1. */
    void awaitProbabilities(Code out, KeyBlock block) {
        Slots probabilities = context.handovers().probabilities();
        probabilities.consume(out);
        if (!context.tiling().onChip()) {
            int columns = context.shape().scoreMatrices() * block.keys();
            Region stored = context.inSlot(AttentionTensor.PROBABILITIES, block, 0, columns);
            loadAndAwait(out, loadedProbabilities, cube.load("load P", stored));
            probabilities.release(out);
        }
    }

    void releaseProbabilities(Code out) {
        (context.tiling().onChip() ? context.handovers().probabilities() : loadedProbabilities).release(out);
    }

    /** The way of a piece to the vector cores, if its product begins at this column of the block's slot. */
    Instruction toVector(String name, AttentionTensor workspace, KeyBlock block, int column, L0Steps.Piece piece) {
        return context.tiling().onChip()
                ? piece.toUb()
                : cube.store(name, context.inSlot(workspace, block, column + piece.column(), piece.columns()));
    }

    void multiply(Code out, KeyBlock block, L0Steps.Piece piece, Instruction drain) {
        scalar.prepareSteps(out, block.tile().variant(), piece.steps().size());
        pipeline.acquireL0c(out);
        for (L0Steps.Step step : piece.steps()) {
            pipeline.beginStep(out);
            out.add(step.copyA());
            out.add(step.copyB());
            pipeline.multiply(out, step.mmad(), 1, step.last());
        }
        pipeline.drain(out, drain);
    }
}
