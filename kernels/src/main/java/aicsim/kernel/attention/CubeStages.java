package aicsim.kernel.attention;

import static aicsim.hardware.aicore.PipeKind.MTE1;
import static aicsim.hardware.aicore.PipeKind.MTE2;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Flag;
import aicsim.core.pipe.Instruction;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.chip.AttentionRules;
import aicsim.hardware.memory.Region;
import aicsim.kernel.emit.SizeCache;
import aicsim.kernel.emit.Slots;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/** The cube core's share of a block: queries times keys, and later probabilities times values. */
final class CubeStages implements StageOrder.Stages {
    private final CubeCore cube;
    private final CoreContext context;
    private final AttentionShape shape;
    private final BlockHandovers handovers;
    private final boolean keepsKeys;
    private final int decodeLoadTokens;
    private final Flag landed;
    private final ScalarWork scalar;
    private final Multiplier multiplier;

    /** The two products, by the queries and keys of a block. */
    private final SizeCache<List<L0Steps.Piece>> timesKeys;

    private final SizeCache<List<L0Steps.Piece>> timesValues;
    private final Slots queries;
    private final Slots keys;
    private final Slots values;

    /** Where the converted blocks lie that have been scored, and whose values are still needed. */
    private final Queue<Long> convertedPlanes = new ArrayDeque<>();

    CubeStages(CubeCore cube, CoreContext context) {
        AttentionTiling tiling = context.tiling();
        this.cube = cube;
        this.context = context;
        this.shape = tiling.shape();
        this.handovers = context.handovers();
        this.keepsKeys = tiling.keepsKeys();
        AttentionRules rules = context.chip().family().attentionRules();
        int inLibrary = shape.gathersFromPages() ? rules.gatheredLoadTokens() : rules.decodeLoadTokens();
        this.decodeLoadTokens = tiling.isLibrary() ? inLibrary : 0;
        this.landed = cube.flag("load landed", MTE2, MTE2);
        this.scalar = context.scalarWork(cube);
        this.multiplier = new Multiplier(cube, context);
        this.timesKeys = multiplier.ofDepth(shape.headDim());
        this.timesValues = multiplier.ofWidth(shape.valueDim());
        this.queries = Slots.within(cube, "L1 Q", tiling.l1Slots(), MTE2, MTE1);
        this.keys = Slots.within(cube, "L1 K", tiling.keySlots(), MTE2, MTE1);
        this.values = keepsKeys ? keys : Slots.within(cube, "L1 V", tiling.l1Slots(), MTE2, MTE1);
    }

    @Override
    public void score(Code out, KeyBlock block) {
        QueryTile tile = block.tile();
        scalar.beginBlock(out, block);
        if (block.first()) {
            Region rows = context.queries(AttentionTensor.QUERIES, tile, 0, shape.headDim());
            multiplier.loadAndAwait(out, queries, cube.load("load Q", rows).opening());
        }
        load(out, "load K", keys, block, findKeys(out, block));

        handovers.scores().acquire(out);
        for (L0Steps.Piece piece : timesKeys.get(tile.rows(), block.keys())) {
            multiplier.multiply(
                    out, block, piece, multiplier.toVector("store S", AttentionTensor.SCORES, block, 0, piece));
        }
        handovers.scores().publish(out);

        if (!keepsKeys) {
            keys.release(out);
        }
        if (block.last()) {
            queries.release(out);
        }
    }

    @Override
    public void accumulate(Code out, KeyBlock block) {
        if (!keepsKeys) {
            load(out, "load V", values, block, findValues(out, block));
        }
        if (shape.convertsCache()) {
            convertedPlanes.remove();
            handovers.converted().release(out);
        }
        multiplier.awaitProbabilities(out, block);

        handovers.products().acquire(out);
        for (L0Steps.Piece piece : timesValues.get(block.tile().rows(), block.keys())) {
            Instruction drain = multiplier.toVector("store PV", AttentionTensor.PRODUCTS, block, 0, piece);
            multiplier.multiply(out, block, piece, block.last() && piece.last() ? drain.closing() : drain);
        }
        handovers.products().publish(out);

        values.release(out);
        multiplier.releaseProbabilities(out);
    }

    private void load(Code out, String name, Slots l1, KeyBlock block, Region all) {
        if (decodeLoadTokens == 0 || block.tile().variant() != Variant.DECODE) {
            multiplier.loadAndAwait(out, l1, cube.load(name, all));
            return;
        }
        l1.acquire(out);
        for (long done = 0; done < all.rows(); done += decodeLoadTokens) {
            long rows = Math.min(decodeLoadTokens, all.rows() - done);
            out.add(cube.load(
                    name,
                    new Region(all.view(), all.plane(), all.row() + done, rows, all.firstByte(), all.rowBytes())));
            out.add(landed.set());
            out.add(landed.await());
        }
        l1.publish(out);
        l1.consume(out);
    }

    private Region findKeys(Code out, KeyBlock block) {
        if (!shape.convertsCache()) {
            return findInCache(out, block, 0, shape.headDim());
        }
        long plane = handovers.converted().nextPlane(handovers.core());
        convertedPlanes.add(plane);
        handovers.converted().consume(out);
        return converted(plane, block, 0, shape.headDim());
    }

    private Region findValues(Code out, KeyBlock block) {
        return shape.convertsCache()
                ? converted(convertedPlanes.element(), block, shape.valueColumn(), shape.valueDim())
                : findInCache(out, block, shape.valueColumn(), shape.valueDim());
    }

    private Region findInCache(Code out, KeyBlock block, int column, int columns) {
        scalar.findPages(out, block.keys());
        return context.cached(block, column, columns);
    }

    private Region converted(long plane, KeyBlock block, int column, int columns) {
        return context.views().region(AttentionTensor.CONVERTED, plane, 0, block.keys(), column, columns);
    }
}
