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
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Family;
import aicsim.hardware.memory.Region;
import aicsim.kernel.emit.Programs;
import aicsim.kernel.emit.Slots;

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
    private final SoftmaxInstructions instructions;

    private final BlockHandovers handovers;

    /** The slots in UB: for what MTE2 loads, for probabilities on their way out, and for the output. */
    private final Slots loaded;

    private final Slots outgoing;
    private final Slots accumulator;

    VectorStages(
            VectorCore core,
            Family family,
            AttentionTiling tiling,
            AttentionTensor.Views views,
            int half,
            BlockHandovers handovers) {
        this.core = core;
        this.tiling = tiling;
        this.width = tiling.shape().valueDim();
        this.views = views;
        this.half = half;
        this.handovers = handovers.half(half);
        this.instructions = new SoftmaxInstructions(core, family, tiling.shape().type());
        this.loaded = Slots.within(core, "UB input", tiling.ubSlots(), VECTOR_MTE2, VECTOR);
        this.outgoing = Slots.within(core, "UB P", tiling.ubSlots(), VECTOR, MTE3);
        this.accumulator = Slots.within(core, "UB output", 1, VECTOR, MTE3);
    }

    @Override
    public void score(Code out, KeyBlock block) {
        int end = firstRow(block, half + 1);
        int strip = tiling.stripRows(tiling.blockKv());
        handovers.scores().consume(out);
        handovers.probabilities().acquire(out);
        for (int row = firstRow(block, half); row < end; row += strip) {
            int rows = Math.min(strip, end - row);
            outgoing.acquire(out);
            Instruction softmax = instructions.softmax.get(rows, block.keys());
            computeOn(out, AttentionTensor.SCORES, block, row, rows, block.keys(), softmax);
            outgoing.publish(out);
            outgoing.drain(out, sendProbabilities(block, row, rows));
        }
        handovers.scores().release(out);
        handovers.probabilities().publish(out);
    }

    @Override
    public void accumulate(Code out, KeyBlock block) {
        int first = firstRow(block, half);
        int end = firstRow(block, half + 1);
        int strip = tiling.stripRows(width);
        if (block.first() && first < end) {
            accumulator.acquire(out);
        }
        handovers.products().consume(out);
        for (int row = first; row < end; row += strip) {
            int rows = Math.min(strip, end - row);
            computeOn(out, AttentionTensor.PRODUCTS, block, row, rows, width, instructions.rescale.get(rows, width));
        }
        handovers.products().release(out);
        if (block.last() && first < end) {
            QueryTile tile = block.tile();
            Region result = tiling.splits() == 1
                    ? output(tile, first, end - first)
                    : parts(tile, first, end - first, block.part(), 1);
            store(out, result);
        }
    }

    /** After split keys: once all vector cores have stored their parts, they take bands of rows in turn to add up. */
    Program mergeParts(Barrier partsStored, int unit) {
        AttentionShape shape = tiling.shape();
        int units = partsStored.parties();
        int rowsInUb = tiling.stripRows(width);
        int bandRows = (int) Math.min(rowsInUb, Ints.ceilDiv(shape.planes() * shape.rows(), units));
        int bandsPerTile = Ints.ceilDiv((int) Math.min(tiling.blockQ(), shape.rows()), bandRows);
        Program bands = Programs.counting(unit, tiling.tiles() * bandsPerTile, units, (out, band) -> {
            QueryTile tile = QueryTile.of(tiling, band / bandsPerTile);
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
            loadAndCompute(out, "load parts", parts(tile, row, rows, part, count), add);
        }
        store(out, output(tile, row, rows));
    }

    private static int firstRow(KeyBlock block, int half) {
        return Ints.ceilDiv(block.tile().rows() * half, Chip.VECTOR_CORES_PER_CORE);
    }

    private Instruction sendProbabilities(KeyBlock block, int row, int rows) {
        if (tiling.onChip()) {
            return instructions.toL1.get(rows, block.keys());
        }
        return core.store(
                "store P", views.region(AttentionTensor.PROBABILITIES, block.slot(), row, rows, 0, block.keys()));
    }

    /** Works on a result of Cube, which is in UB already or has to be loaded from its workspace. */
    private void computeOn(
            Code out, AttentionTensor result, KeyBlock block, int row, int rows, int columns, Instruction compute) {
        if (tiling.onChip()) {
            out.add(compute);
        } else {
            String name = result == AttentionTensor.SCORES ? "load S" : "load PV";
            loadAndCompute(out, name, views.region(result, block.slot(), row, rows, 0, columns), compute);
        }
    }

    private void loadAndCompute(Code out, String name, Region region, Instruction compute) {
        loaded.fill(out, core.load(name, region));
        loaded.drain(out, compute);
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
