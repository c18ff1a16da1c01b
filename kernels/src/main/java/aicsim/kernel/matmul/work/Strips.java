package aicsim.kernel.matmul.work;

import aicsim.hardware.Ints;
import aicsim.kernel.matmul.order.BlockOrder;
import aicsim.kernel.matmul.order.Tile;
import aicsim.kernel.matmul.order.TileGrid;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Tiling;
import java.util.Iterator;
import java.util.function.ToDoubleFunction;

/**
 * Single-core split-K. A share is a block of C. It is taken a band of a few tile rows at a time, and each band a strip of
 * K at a time: across the block, and at each column down the band. So a strip of A serves the width of the block, and a
 * strip of B the height of the band.
 */
public record Strips(TileGrid grid, BlockOrder blocks, int k, int depth) implements WorkList {
    @Override
    public long shares() {
        return blocks.sharesPerBatch(grid);
    }

    @Override
    public Iterator<Job> share(long index) {
        Tile block = blocks.block(grid, 0, index);
        TileGrid inner = new TileGrid(1, block.rows(), block.columns(), grid.baseM(), grid.baseN());
        long columnsPerBand = (long) strips() * inner.tileColumns();
        return new Iterator<>() {
            private long next;

            @Override
            public boolean hasNext() {
                return next < columnsPerBand * inner.tileRows();
            }

            @Override
            public Job next() {
                long top = next / (columnsPerBand * Tiling.TILES_PER_BAND) * Tiling.TILES_PER_BAND;
                long height = Math.min(Tiling.TILES_PER_BAND, inner.tileRows() - top);
                long inBand = next++ - top * columnsPerBand;
                long column = inBand / height;
                Tile tile = inner.tile(0, top + inBand % height, column % inner.tileColumns());
                return job(tile.within(block), (int) (column / inner.tileColumns()));
            }
        };
    }

    @Override
    public double sum(ToDoubleFunction<Job> cost) {
        Tile tile = share(0).next().tile();
        return blocks.tileEstimate(grid)
                * ((strips() - 1) * cost.applyAsDouble(job(tile, 0)) + cost.applyAsDouble(job(tile, strips() - 1)));
    }

    @Override
    public boolean continuesRound(Job job) {
        return !isFirstUse(job, Side.A) || !isFirstUse(job, Side.B);
    }

    /** Whether the job is the first to need its strip of the operand. */
    public boolean isFirstUse(Job job, Side side) {
        return side == Side.A ? job.tile().column() % blocks.blockN() == 0 : rowInBand(job) == 0;
    }

    /** Whether it is the last. */
    public boolean isLastUse(Job job, Side side) {
        return side == Side.A
                ? endsBlock(job, Side.B)
                : rowInBand(job) == Tiling.TILES_PER_BAND - 1 || endsBlock(job, Side.A);
    }

    /** About how many jobs one strip of the operand serves. */
    public int uses(Side side) {
        return side == Side.A
                ? Ints.ceilDiv(Math.min(blocks.blockN(), grid.n()), grid.baseN())
                : Math.min(Tiling.TILES_PER_BAND, Ints.ceilDiv(Math.min(blocks.blockM(), grid.m()), grid.baseM()));
    }

    private boolean endsBlock(Job job, Side side) {
        int end = job.first(side) + job.extent(side);
        return side == Side.A
                ? end == grid.m() || end % blocks.blockM() == 0
                : end == grid.n() || end % blocks.blockN() == 0;
    }

    private int rowInBand(Job job) {
        return job.tile().row() % blocks.blockM() / grid.baseM() % Tiling.TILES_PER_BAND;
    }

    private Job job(Tile tile, int strip) {
        return new Job(tile, 1, strip * depth, Math.min(k, (strip + 1) * depth), 0);
    }

    private int strips() {
        return Ints.ceilDiv(k, depth);
    }
}
