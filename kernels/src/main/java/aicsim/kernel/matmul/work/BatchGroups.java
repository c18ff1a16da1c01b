package aicsim.kernel.matmul.work;

import aicsim.hardware.Ints;
import aicsim.kernel.matmul.order.GridOrder;
import aicsim.kernel.matmul.order.TileGrid;
import java.util.Iterator;
import java.util.function.ToDoubleFunction;

/** Shares of {@code l1Batch} whole batches, each computed {@code l0Batch} batches and one tile at a time. */
record BatchGroups(TileGrid grid, GridOrder order, int k, int l1Batch, int l0Batch) implements WorkList {
    @Override
    public long shares() {
        return Ints.ceilDiv(grid.batch(), l1Batch);
    }

    @Override
    public Iterator<Job> share(long index) {
        int end = (int) Math.min(grid.batch(), (index + 1) * l1Batch);
        return new Iterator<>() {
            private int batch = (int) (index * l1Batch);
            private long tile;

            @Override
            public boolean hasNext() {
                return batch < end;
            }

            @Override
            public Job next() {
                Job job = new Job(order.tile(grid, batch, tile), Math.min(l0Batch, end - batch), 0, k, Job.WHOLE);
                if (++tile == grid.tilesPerBatch()) {
                    tile = 0;
                    batch += l0Batch;
                }
                return job;
            }
        };
    }

    @Override
    public double sum(ToDoubleFunction<Job> cost) {
        long whole = grid.batch() / l1Batch;
        return (double) grid.tilesPerBatch()
                * ((double) whole * groupCost(l1Batch, cost) + groupCost(grid.batch() % l1Batch, cost));
    }

    private double groupCost(int batches, ToDoubleFunction<Job> cost) {
        int whole = batches / l0Batch;
        return whole * jobCost(l0Batch, cost) + jobCost(batches % l0Batch, cost);
    }

    private double jobCost(int batches, ToDoubleFunction<Job> cost) {
        return batches == 0 ? 0 : cost.applyAsDouble(new Job(grid.tile(0, 0, 0), batches, 0, k, Job.WHOLE));
    }
}
