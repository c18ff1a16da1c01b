package aicsim.kernel.attention;

import static aicsim.hardware.aicore.PipeKind.MTE3;
import static aicsim.hardware.aicore.PipeKind.VECTOR;
import static aicsim.hardware.aicore.PipeKind.VECTOR_MTE2;

import aicsim.core.pipe.Barrier;
import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.memory.Region;
import aicsim.kernel.emit.Programs;
import aicsim.kernel.emit.Slots;

/** A vector core's share of a block: the online softmax of half of its queries, and later the update of their output. */
final class VectorStages implements StageOrder.Stages {
    private final VectorCore core;
    private final AttentionTiling tiling;
    private final int width;
    private final AttentionTensor.Views views;
    private final int half;
    private final SoftmaxInstructions instructions;
    private final ScoreStage scores;
    private final Slots products;
    private final Slots accumulator;

    VectorStages(VectorCore core, CoreContext context, int half) {
        this.core = core;
        this.tiling = context.tiling();
        this.width = tiling.shape().valueDim();
        this.views = context.views();
        this.half = half;
        this.instructions = new SoftmaxInstructions(core, context);
        this.scores = new ScoreStage(core, context, half);
        this.products = context.handovers().products().half(half);
        this.accumulator = Slots.within(core, "UB output", 1, VECTOR, MTE3);
    }

    @Override
    public void score(Code out, KeyBlock block) {
        scores.score(out, block);
    }

    @Override
    public void accumulate(Code out, KeyBlock block) {
        QueryTile tile = block.tile();
        int first = tile.firstRowOf(half);
        int end = tile.firstRowOf(half + 1);
        int strip = tiling.stripRows(width);
        if (block.first() && first < end) {
            accumulator.acquire(out);
        }
        products.consume(out);
        for (int row = first; row < end; row += strip) {
            int rows = Math.min(strip, end - row);
            Instruction rescale = instructions.rescale.get(rows, width);
            scores.computeOn(out, AttentionTensor.PRODUCTS, block, row, rows, width, rescale);
        }
        products.release(out);
        if (block.last() && first < end) {
            store(
                    out,
                    tile.split() ? parts(tile, first, end - first, block.part(), 1) : output(tile, first, end - first));
        }
    }

    /** After split keys: once all vector cores have stored their parts, they take bands of rows in turn to add up. */
    Program mergeParts(Tasks tasks, Barrier partsStored, int unit) {
        AttentionShape shape = tiling.shape();
        int units = partsStored.parties();
        int rowsInUb = tiling.stripRows(width);
        int bandRows = (int) Math.min(rowsInUb, Ints.ceilDiv(shape.planes() * shape.rows(), units));
        int bandsPerTile = Ints.ceilDiv((int) Math.min(tiling.blockQ(), shape.rows()), bandRows);
        long firstBand = tasks.firstSplitTile() * bandsPerTile;
        Program bands = Programs.counting(firstBand + unit, tasks.tiles() * bandsPerTile, units, (out, band) -> {
            QueryTile tile = tasks.tile(band / bandsPerTile);
            int row = (int) (band % bandsPerTile) * bandRows;
            if (row < tile.rows()) {
                mergeBand(out, tile, row, Math.min(bandRows, tile.rows() - row), rowsInUb / bandRows);
            }
        });
        return Programs.of(partsStored.arrive(), partsStored.await(VECTOR_MTE2.ordinal()))
                .then(bands);
    }

    /** Adds up the parts of some rows of a tile, loading so many parts at a time, and stores the output. */
    private void mergeBand(Code out, QueryTile tile, int row, int rows, int partsAtOnce) {
        accumulator.acquire(out);
        for (int part = 0; part < tile.parts(); part += partsAtOnce) {
            int count = Math.min(partsAtOnce, tile.parts() - part);
            Instruction add = instructions.rescale.get((long) rows * count, width);
            scores.loadAndCompute(out, "load parts", parts(tile, row, rows, part, count), add);
        }
        store(out, output(tile, row, rows));
    }

    private void store(Code out, Region region) {
        out.add(instructions.normalise.get(region.rows(), width));
        accumulator.publish(out);
        accumulator.drain(out, core.store("store O", region));
    }

    private Region output(QueryTile tile, int row, int rows) {
        return views.region(AttentionTensor.OUTPUT, tile.plane(), tile.row() + row, rows, 0, width);
    }

    private Region parts(QueryTile tile, int row, int rows, int first, int count) {
        return views.region(
                AttentionTensor.PARTS, tile.number(), row, rows, (long) first * width, (long) count * width);
    }
}
