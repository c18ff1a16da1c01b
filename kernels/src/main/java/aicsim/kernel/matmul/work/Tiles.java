package aicsim.kernel.matmul.work;

import aicsim.kernel.matmul.order.Tile;
import aicsim.kernel.matmul.order.TileGrid;
import aicsim.kernel.matmul.order.TileOrder;
import java.util.Iterator;
import java.util.function.ToDoubleFunction;

/** The tiles of every batch in a tile order, with batch outermost. */
record Tiles(TileGrid grid, TileOrder order, int k) implements WorkList {
    @Override
    public long shares() {
        long perBatch = order.sharesPerBatch(grid);
        return perBatch > COUNTLESS / grid.batch() ? COUNTLESS : perBatch * grid.batch();
    }

    @Override
    public Iterator<Job> share(long index) {
        long perBatch = order.sharesPerBatch(grid);
        Iterator<Tile> tiles = order.share(grid, (int) (index / perBatch), index % perBatch);
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return tiles.hasNext();
            }

            @Override
            public Job next() {
                return Job.of(tiles.next(), k);
            }
        };
    }

    @Override
    public double sum(ToDoubleFunction<Job> cost) {
        return order.tileEstimate(grid) * cost.applyAsDouble(share(0).next());
    }
}
