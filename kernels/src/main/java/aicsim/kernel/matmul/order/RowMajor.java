package aicsim.kernel.matmul.order;

import java.util.Map;

/** Along each row of tiles in turn. */
public record RowMajor() implements GridOrder {
    @Override
    public Tile tile(TileGrid grid, int batch, long index) {
        return grid.tile(batch, index / grid.tileColumns(), index % grid.tileColumns());
    }

    @Override
    public Map<String, Object> keys() {
        return Map.of("order", "row_major");
    }
}
