package aicsim.kernel.attention;

import static aicsim.hardware.aicore.PipeKind.CUBE;
import static aicsim.hardware.aicore.PipeKind.FIXPIPE;
import static aicsim.hardware.aicore.PipeKind.MTE1;
import static aicsim.hardware.aicore.PipeKind.MTE2;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.aicore.Slots;
import aicsim.hardware.memory.Region;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The cube core's share of a block: queries times keys, and later probabilities times values. */
final class CubeStages implements StageOrder.Stages {
    private final CubeCore cube;
    private final AttentionShape shape;
    private final boolean onChip;
    private final AttentionTensor.Views views;
    private final Multiplier byKeys;
    private final Multiplier byValues;
    private final Slots queries;
    private final Slots keys;
    private final Slots values;

    /** Used only if MTE2 has to fetch them from a workspace. */
    private final Slots loadedProbabilities;

    private final Slots l0;
    private final Slots l0c;
    private final BothHalves scores;
    private final BothHalves probabilities;
    private final BothHalves products;

    /** The cube core hands over to both vector cores at once, and needs both to hand back. */
    private record BothHalves(Slots first, Slots second) {
        static BothHalves of(List<HandOver> handOvers, Function<HandOver, Slots> slots) {
            return new BothHalves(slots.apply(handOvers.get(0)), slots.apply(handOvers.get(1)));
        }

        void each(BiConsumer<Slots, Code> action, Code out) {
            action.accept(first, out);
            action.accept(second, out);
        }
    }

    CubeStages(
            CubeCore cube,
            AttentionTiling tiling,
            L0Steps limits,
            AttentionTensor.Views views,
            List<HandOver> handOvers) {
        this.cube = cube;
        this.shape = tiling.shape();
        this.onChip = tiling.onChip();
        this.views = views;
        this.byKeys = new Multiplier(cube, limits);
        this.byValues = new Multiplier(cube, limits);
        this.queries = new Slots(cube, "L1 Q", tiling.l1Slots(), MTE2, MTE1);
        this.keys = new Slots(cube, "L1 K", tiling.keySlots(), MTE2, MTE1);
        this.values = shape.latent() ? keys : new Slots(cube, "L1 V", tiling.l1Slots(), MTE2, MTE1);
        this.loadedProbabilities = new Slots(cube, "L1 P", tiling.l1Slots(), MTE2, MTE1);
        this.l0 = new Slots(cube, "L0", tiling.l0Slots(), MTE1, CUBE);
        this.l0c = new Slots(cube, "L0C", limits.l0cSlots(), CUBE, FIXPIPE);
        this.scores = BothHalves.of(handOvers, HandOver::scores);
        this.probabilities = BothHalves.of(handOvers, HandOver::probabilities);
        this.products = BothHalves.of(handOvers, HandOver::products);
    }

    @Override
    public void score(Code out, KeyBlock block) {
        QueryTile tile = block.tile();
        if (block.first()) {
            Region rows =
                    views.region(AttentionTensor.QUERIES, tile.plane(), tile.row(), tile.rows(), 0, shape.headDim());
            fill(out, queries, cube.load("load Q", rows).opening());
        }
        fill(out, keys, cube.load("load K", cached(block, 0, shape.headDim())));

        scores.each(Slots::acquire, out);
        for (Multiplier.Piece piece : byKeys.pieces(tile.rows(), block.keys(), shape.headDim())) {
            multiply(out, piece, drain("store S", AttentionTensor.SCORES, block, piece));
        }
        scores.each(Slots::publish, out);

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
            fill(out, values, cube.load("load V", cached(block, shape.headDim(), shape.valueDim())));
        }
        probabilities.each(Slots::consume, out);
        if (!onChip) {
            Region stored = views.region(AttentionTensor.PROBABILITIES, block.slot(), 0, rows, 0, block.keys());
            fill(out, loadedProbabilities, cube.load("load P", stored));
            probabilities.each(Slots::release, out);
        }

        products.each(Slots::acquire, out);
        for (Multiplier.Piece piece : byValues.pieces(rows, shape.valueDim(), block.keys())) {
            Instruction drain = drain("store PV", AttentionTensor.PRODUCTS, block, piece);
            multiply(out, piece, block.last() && piece.last() ? drain.closing() : drain);
        }
        products.each(Slots::publish, out);

        values.release(out);
        if (onChip) {
            probabilities.each(Slots::release, out);
        } else {
            loadedProbabilities.release(out);
        }
    }

    private Region cached(KeyBlock block, int column, int columns) {
        return views.region(AttentionTensor.CACHE, block.tile().plane(), block.key(), block.keys(), column, columns);
    }

    private static void fill(Code out, Slots l1, Instruction load) {
        l1.acquire(out);
        out.add(load);
        l1.publish(out);
        l1.consume(out);
    }

    private Instruction drain(String name, AttentionTensor workspace, KeyBlock block, Multiplier.Piece piece) {
        return onChip
                ? piece.toUb()
                : cube.store(
                        name,
                        views.region(workspace, block.slot(), 0, block.tile().rows(), piece.column(), piece.columns()));
    }

    private void multiply(Code out, Multiplier.Piece piece, Instruction drain) {
        l0c.acquire(out);
        for (Multiplier.Step step : piece.steps()) {
            l0.acquire(out);
            out.add(step.copyA());
            out.add(step.copyB());
            l0.publish(out);
            l0.consume(out);
            out.add(step.mmad());
            l0.release(out);
        }
        l0c.publish(out);
        l0c.consume(out);
        out.add(drain);
        l0c.release(out);
    }
}
