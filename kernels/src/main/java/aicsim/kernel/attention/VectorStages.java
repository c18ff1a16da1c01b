package aicsim.kernel.attention;

import static aicsim.hardware.aicore.PipeKind.MTE3;
import static aicsim.hardware.aicore.PipeKind.VECTOR;
import static aicsim.hardware.aicore.PipeKind.VECTOR_MTE2;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.Slots;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Family;
import aicsim.hardware.memory.Region;

/**
 * A vector core's share of a block, which is half of its queries: the online softmax, and later the update of the
 * output. With a single query the second core has none, and only passes the flags on.
 */
final class VectorStages implements StageOrder.Stages {
    private final VectorCore core;
    private final AttentionTiling tiling;
    private final int width;
    private final AttentionTensor.Views views;
    private final int half;
    private final HandOver handOver;
    private final VectorWork work;

    /** What MTE2 brings from global memory. */
    private final Slots loaded;

    private final Slots probabilities;
    private final Slots accumulator;

    VectorStages(
            VectorCore core,
            Family family,
            AttentionTiling tiling,
            AttentionTensor.Views views,
            int half,
            HandOver handOver) {
        this.core = core;
        this.tiling = tiling;
        this.width = tiling.shape().valueDim();
        this.views = views;
        this.half = half;
        this.handOver = handOver;
        this.work = new VectorWork(core, family, tiling.shape().type());
        this.loaded = new Slots(core, "UB input", tiling.ubSlots(), VECTOR_MTE2, VECTOR);
        this.probabilities = new Slots(core, "UB P", tiling.ubSlots(), VECTOR, MTE3);
        this.accumulator = new Slots(core, "UB output", 1, VECTOR, MTE3);
    }

    @Override
    public void score(Code out, KeyBlock block) {
        int end = firstRow(block, half + 1);
        int strip = tiling.stripRows(tiling.blockKv());
        handOver.scores().consume(out);
        handOver.probabilities().acquire(out);
        for (int row = firstRow(block, half); row < end; row += strip) {
            int rows = Math.min(strip, end - row);
            probabilities.acquire(out);
            take(out, AttentionTensor.SCORES, block, row, rows, block.keys(), work.softmax(rows, block.keys()));
            probabilities.publish(out);
            probabilities.consume(out);
            out.add(
                    tiling.onChip()
                            ? work.toL1(rows, block.keys())
                            : core.store(
                                    "store P",
                                    views.region(
                                            AttentionTensor.PROBABILITIES, block.slot(), row, rows, 0, block.keys())));
            probabilities.release(out);
        }
        handOver.scores().release(out);
        handOver.probabilities().publish(out);
    }

    @Override
    public void accumulate(Code out, KeyBlock block) {
        int first = firstRow(block, half);
        int end = firstRow(block, half + 1);
        int strip = tiling.stripRows(width);
        if (block.first() && first < end) {
            accumulator.acquire(out);
        }
        handOver.products().consume(out);
        for (int row = first; row < end; row += strip) {
            int rows = Math.min(strip, end - row);
            take(out, AttentionTensor.PRODUCTS, block, row, rows, width, work.rescale(rows, width));
        }
        handOver.products().release(out);
        if (block.last() && first < end) {
            QueryTile tile = block.tile();
            Region result = tiling.splits() == 1
                    ? output(tile, first, end - first)
                    : parts(tile, first, end - first, block.part(), 1);
            store(out, result);
        }
    }

    /** Adds up the parts of some rows of a tile, loading so many parts at a time, and stores the output. */
    void merge(Code out, QueryTile tile, int row, int rows, int partsAtOnce) {
        accumulator.acquire(out);
        for (int part = 0; part < tile.parts(); part += partsAtOnce) {
            int count = Math.min(partsAtOnce, tile.parts() - part);
            loadAndCompute(out, "load parts", parts(tile, row, rows, part, count), work.rescale(rows * count, width));
        }
        store(out, output(tile, row, rows));
    }

    private static int firstRow(KeyBlock block, int half) {
        return Ints.ceilDiv(block.tile().rows() * half, Chip.VECTOR_CORES_PER_CORE);
    }

    /** Works on a result of Cube, which is in UB already or has to be loaded from its workspace. */
    private void take(
            Code out, AttentionTensor result, KeyBlock block, int row, int rows, int columns, Instruction compute) {
        if (tiling.onChip()) {
            out.add(compute);
        } else {
            String name = result == AttentionTensor.SCORES ? "load S" : "load PV";
            loadAndCompute(out, name, views.region(result, block.slot(), row, rows, 0, columns), compute);
        }
    }

    private void loadAndCompute(Code out, String name, Region region, Instruction compute) {
        loaded.acquire(out);
        out.add(core.load(name, region));
        loaded.publish(out);
        loaded.consume(out);
        out.add(compute);
        loaded.release(out);
    }

    private void store(Code out, Region region) {
        out.add(work.normalise((int) region.rows(), width));
        accumulator.publish(out);
        accumulator.consume(out);
        out.add(core.store("store O", region));
        accumulator.release(out);
    }

    private Region output(QueryTile tile, int row, int rows) {
        return views.region(AttentionTensor.OUTPUT, tile.plane(), tile.row() + row, rows, 0, width);
    }

    private Region parts(QueryTile tile, int row, int rows, int first, int count) {
        return views.region(
                AttentionTensor.PARTS, tile.number(), row, rows, (long) first * width, (long) count * width);
    }
}
