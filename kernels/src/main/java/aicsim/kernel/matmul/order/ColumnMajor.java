package aicsim.kernel.matmul.order;

import java.util.Map;

/** Down each column of tiles in turn. */
public record ColumnMajor() implements GridOrder {
    @Override
    public Tile tile(TileGrid grid, int batch, long index) {
        return grid.tile(batch, index % grid.tileRows(), index / grid.tileRows());
    }

    @Override
    public Map<String, Object> keys() {
        return Map.of("order", "column_major");
    }
}
