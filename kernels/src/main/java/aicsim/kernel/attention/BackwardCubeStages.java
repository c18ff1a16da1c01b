package aicsim.kernel.attention;

import static aicsim.hardware.aicore.PipeKind.MTE1;
import static aicsim.hardware.aicore.PipeKind.MTE2;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.memory.Region;
import aicsim.kernel.emit.SizeCache;
import aicsim.kernel.emit.Slots;
import java.util.List;

/**
 * The cube core's share of a block going backward. It works out the scores again, and dP = dO Vᵀ. From those Vector
 * makes P and dS. Then Fixpipe adds dQ = dS K, dK = dSᵀ Q and dV = Pᵀ dO to their sums in global memory.
 */
final class BackwardCubeStages implements StageOrder.Stages {
    private final CubeCore cube;
    private final CoreContext context;
    private final AttentionShape shape;
    private final ScalarWork scalar;
    private final Multiplier multiplier;
    private final SizeCache<List<L0Steps.Piece>> scores;
    private final SizeCache<List<L0Steps.Piece>> scoreGradients;
    private final SizeCache<List<L0Steps.Piece>> queryGradients;
    private final SizeCache<List<L0Steps.Piece>> keyGradients;
    private final SizeCache<List<L0Steps.Piece>> valueGradients;
    private final Slots queries;
    private final Slots keys;

    /** The second stage loads Q, dO and K anew, since the first has moved on. */
    private final Slots reloaded;

    BackwardCubeStages(CubeCore cube, CoreContext context) {
        this.cube = cube;
        this.context = context;
        this.shape = context.shape();
        this.scalar = context.scalarWork(cube);
        this.multiplier = new Multiplier(cube, context);
        this.scores = multiplier.ofDepth(shape.headDim());
        this.scoreGradients = multiplier.ofDepth(shape.valueDim());
        this.queryGradients = multiplier.ofWidth(shape.headDim());
        this.keyGradients = multiplier.ofWidth(shape.headDim());
        this.valueGradients = multiplier.ofWidth(shape.valueDim());
        this.queries = Slots.within(cube, "L1 Q and dO", context.tiling().l1Slots(), MTE2, MTE1);
        this.keys = Slots.within(cube, "L1 K and V", context.tiling().l1Slots(), MTE2, MTE1);
        this.reloaded = Slots.within(cube, "L1 Q, dO and K", 1, MTE2, MTE1);
    }

    @Override
    public void score(Code out, KeyBlock block) {
        QueryTile tile = block.tile();
        scalar.beginBlock(out, block);
        if (block.first()) {
            multiplier.loadAndAwait(out, queries, loadQueries(tile).opening(), loadOutputGradient(tile));
        }
        Region values = context.cached(block, shape.valueColumn(), shape.valueDim());
        multiplier.loadAndAwait(out, keys, loadKeys(block), cube.load("load V", values));

        context.handovers().scores().acquire(out);
        for (L0Steps.Piece piece : scores.get(tile.rows(), block.keys())) {
            multiplier.multiply(
                    out, block, piece, multiplier.toVector("store S", AttentionTensor.SCORES, block, 0, piece));
        }
        for (L0Steps.Piece piece : scoreGradients.get(tile.rows(), block.keys())) {
            multiplier.multiply(
                    out,
                    block,
                    piece,
                    multiplier.toVector("store dP", AttentionTensor.SCORES, block, block.keys(), piece));
        }
        context.handovers().scores().publish(out);

        keys.release(out);
        if (block.last()) {
            queries.release(out);
        }
    }

    @Override
    public void accumulate(Code out, KeyBlock block) {
        QueryTile tile = block.tile();
        multiplier.loadAndAwait(out, reloaded, loadQueries(tile), loadOutputGradient(tile), loadKeys(block));
        multiplier.awaitProbabilities(out, block);

        addToCache(out, "add dV", valueGradients, block, shape.valueColumn());
        addToCache(out, "add dK", keyGradients, block, 0);
        for (L0Steps.Piece piece : queryGradients.get(tile.rows(), block.keys())) {
            Region sum = context.queries(AttentionTensor.QUERY_SUMS, tile, piece.column(), piece.columns());
            Instruction add = cube.store("add dQ", sum);
            multiplier.multiply(out, block, piece, block.last() && piece.last() ? add.closing() : add);
        }

        reloaded.release(out);
        multiplier.releaseProbabilities(out);
    }

    /** These products have a row for each key, and L0 holds as many rows as a tile has queries. */
    private void addToCache(Code out, String name, SizeCache<List<L0Steps.Piece>> product, KeyBlock block, int column) {
        QueryTile tile = block.tile();
        int most = context.tiling().blockQ();
        for (int done = 0; done < block.keys(); done += most) {
            int rows = Math.min(most, block.keys() - done);
            for (L0Steps.Piece piece : product.get(rows, tile.rows())) {
                Region sum = context.views()
                        .region(
                                AttentionTensor.CACHE_SUMS,
                                tile.plane(),
                                block.key() + done,
                                rows,
                                column + piece.column(),
                                piece.columns());
                multiplier.multiply(out, block, piece, cube.store(name, sum));
            }
        }
    }

    private Instruction loadQueries(QueryTile tile) {
        return cube.load("load Q", context.queries(AttentionTensor.QUERIES, tile, 0, shape.headDim()));
    }

    private Instruction loadOutputGradient(QueryTile tile) {
        return cube.load("load dO", context.queries(AttentionTensor.OUTPUT_GRADIENT, tile, 0, shape.valueDim()));
    }

    private Instruction loadKeys(KeyBlock block) {
        return cube.load("load K", context.cached(block, 0, shape.headDim()));
    }
}
