package aicsim.kernel.matmul.order;

import aicsim.hardware.Ints;
import aicsim.input.KeyValues;
import java.util.Iterator;

/** Blocks of blockM × blockN elements, dealt row-major; each is tiled row-major from its own corner, and clipped. */
public record BlockOrder(int blockM, int blockN) implements TileOrder {
    @Override
    public long sharesPerBatch(TileGrid grid) {
        return blocksOf(grid).tilesPerBatch();
    }

    @Override
    public Iterator<Tile> share(TileGrid grid, int batch, long index) {
        Tile block = block(grid, batch, index);
        TileGrid inner = new TileGrid(1, block.rows(), block.columns(), grid.baseM(), grid.baseN());
        return new Iterator<>() {
            private long next;

            @Override
            public boolean hasNext() {
                return next < inner.tilesPerBatch();
            }

            @Override
            public Tile next() {
                return new RowMajor().tile(inner, batch, next++).within(block);
            }
        };
    }

    /** The part of the output that a share covers. */
    public Tile block(TileGrid grid, int batch, long index) {
        return new RowMajor().tile(blocksOf(grid), batch, index);
    }

    @Override
    public double tileEstimate(TileGrid grid) {
        return (double) grid.batch()
                * tilesAlong(grid.m(), blockM, grid.baseM())
                * tilesAlong(grid.n(), blockN, grid.baseN());
    }

    @Override
    public KeyValues keys() {
        return KeyValues.of(TileOrders.ORDER, TileOrders.Name.BLOCKS)
                .with(TileOrders.BLOCK_M, blockM)
                .with(TileOrders.BLOCK_N, blockN);
    }

    private static int tilesAlong(int extent, int block, int base) {
        return extent / block * Ints.ceilDiv(block, base) + Ints.ceilDiv(extent % block, base);
    }

    private TileGrid blocksOf(TileGrid grid) {
        return new TileGrid(grid.batch(), grid.m(), grid.n(), blockM, blockN);
    }
}
