package aicsim.kernel.matmul.order;

import aicsim.input.KeyValues;

/** Down each column of tiles in turn. */
public record ColumnMajor() implements GridOrder {
    @Override
    public Tile tile(TileGrid grid, int batch, long index) {
        return grid.tile(batch, index % grid.tileRows(), index / grid.tileRows());
    }

    @Override
    public KeyValues keys() {
        return KeyValues.of(TileOrders.ORDER, TileOrders.Name.COLUMN_MAJOR);
    }
}
