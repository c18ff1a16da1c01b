package aicsim.kernel.matmul.order;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.LongStream;

/** Blocks of blockM × blockN elements, dealt row-major; each is tiled row-major from its own corner, and clipped. */
public record Blocks(int blockM, int blockN) implements TileOrder {
    @Override
    public long sharesPerBatch(TileGrid grid) {
        return blocksOf(grid).tilesPerBatch();
    }

    @Override
    public Iterator<Tile> share(TileGrid grid, int batch, long index) {
        Tile block = new RowMajor().tile(blocksOf(grid), batch, index);
        TileGrid inner = new TileGrid(1, block.rows(), block.columns(), grid.baseM(), grid.baseN());
        return LongStream.range(0, inner.tilesPerBatch())
                .mapToObj(i -> new RowMajor().tile(inner, batch, i))
                .map(tile -> new Tile(
                        batch, block.row() + tile.row(), block.column() + tile.column(), tile.rows(), tile.columns()))
                .iterator();
    }

    @Override
    public double tileEstimate(TileGrid grid) {
        TileGrid inner =
                new TileGrid(1, Math.min(blockM, grid.m()), Math.min(blockN, grid.n()), grid.baseM(), grid.baseN());
        return (double) grid.batch() * (double) sharesPerBatch(grid) * (double) inner.tilesPerBatch();
    }

    @Override
    public Map<String, Object> keys() {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("order", "blocks");
        keys.put("block_m", blockM);
        keys.put("block_n", blockN);
        return keys;
    }

    private TileGrid blocksOf(TileGrid grid) {
        return new TileGrid(grid.batch(), grid.m(), grid.n(), blockM, blockN);
    }
}
