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

/** The cube core's share of a block: queries times keys, and later probabilities times values. */
final class CubeStages implements StageOrder.Stages {
    private final CubeCore cube;
    private final AttentionShape shape;
    private final boolean onChip;
    private final AttentionTensor.Views views;
    private final CubePipeline pipeline;

    /** The two products, by the queries and keys of a block. */
    private final SizeCache<List<L0Steps.Piece>> timesKeys;

    private final SizeCache<List<L0Steps.Piece>> timesValues;
    private final Slots queries;
    private final Slots keys;
    private final Slots values;

    /** Used only if MTE2 has to fetch them from a workspace. */
    private final Slots loadedProbabilities;

    private final BlockHandovers handovers;

    CubeStages(
            CubeCore cube,
            AttentionTiling tiling,
            L0Steps steps,
            AttentionTensor.Views views,
            BlockHandovers handovers) {
        this.cube = cube;
        this.shape = tiling.shape();
        this.onChip = tiling.onChip();
        this.views = views;
        this.pipeline = new CubePipeline(cube, tiling.l0Slots(), steps.l0cSlots(), false);
        this.timesKeys = new SizeCache<>((m, n) -> steps.pieces(cube, (int) m, (int) n, shape.headDim()));
        this.timesValues = new SizeCache<>((m, k) -> steps.pieces(cube, (int) m, shape.valueDim(), (int) k));
        this.queries = Slots.within(cube, "L1 Q", tiling.l1Slots(), MTE2, MTE1);
        this.keys = Slots.within(cube, "L1 K", tiling.keySlots(), MTE2, MTE1);
        this.values = shape.latent() ? keys : Slots.within(cube, "L1 V", tiling.l1Slots(), MTE2, MTE1);
        this.loadedProbabilities = Slots.within(cube, "L1 P", tiling.l1Slots(), MTE2, MTE1);
        this.handovers = handovers;
    }

    @Override
    public void score(Code out, KeyBlock block) {
        QueryTile tile = block.tile();
        if (block.first()) {
            Region rows =
                    views.region(AttentionTensor.QUERIES, tile.plane(), tile.row(), tile.rows(), 0, shape.headDim());
            loadAndAwait(out, queries, cube.load("load Q", rows).opening());
        }
        loadAndAwait(out, keys, cube.load("load K", cached(block, 0, shape.headDim())));

        handovers.scores().acquire(out);
        for (L0Steps.Piece piece : timesKeys.get(tile.rows(), block.keys())) {
            multiply(out, piece, drain("store S", AttentionTensor.SCORES, block, piece));
        }
        handovers.scores().publish(out);

        if (!shape.latent()) {
            keys.release(out);
        }
        if (block.last()) {
            queries.release(out);
        }
    }

    @Override
    public void accumulate(Code out, KeyBlock block) {
        int rows = block.tile().rows();
        if (!shape.latent()) {
            loadAndAwait(out, values, cube.load("load V", cached(block, shape.headDim(), shape.valueDim())));
        }
        handovers.probabilities().consume(out);
        if (!onChip) {
            Region stored = views.region(AttentionTensor.PROBABILITIES, block.slot(), 0, rows, 0, block.keys());
            loadAndAwait(out, loadedProbabilities, cube.load("load P", stored));
            handovers.probabilities().release(out);
        }

        handovers.products().acquire(out);
        for (L0Steps.Piece piece : timesValues.get(rows, block.keys())) {
            Instruction drain = drain("store PV", AttentionTensor.PRODUCTS, block, piece);
            multiply(out, piece, block.last() && piece.last() ? drain.closing() : drain);
        }
        handovers.products().publish(out);

        values.release(out);
        if (onChip) {
            handovers.probabilities().release(out);
        } else {
            loadedProbabilities.release(out);
        }
    }

    private Region cached(KeyBlock block, int column, int columns) {
        return views.region(AttentionTensor.CACHE, block.tile().plane(), block.key(), block.keys(), column, columns);
    }

    private static void loadAndAwait(Code out, Slots l1, Instruction load) {
        l1.fill(out, load);
        l1.consume(out);
    }

    private Instruction drain(String name, AttentionTensor workspace, KeyBlock block, L0Steps.Piece piece) {
        return onChip
                ? piece.toUb()
                : cube.store(
                        name,
                        views.region(workspace, block.slot(), 0, block.tile().rows(), piece.column(), piece.columns()));
    }

    private void multiply(Code out, L0Steps.Piece piece, Instruction drain) {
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
