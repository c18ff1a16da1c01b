package aicsim.kernel.matmul.order;

import aicsim.input.KeyValues;

/** Along each row of tiles in turn. */
public record RowMajor() implements GridOrder {
    @Override
    public Tile tile(TileGrid grid, int batch, long index) {
        return grid.tile(batch, index / grid.tileColumns(), index % grid.tileColumns());
    }

    @Override
    public KeyValues keys() {
        return KeyValues.of(TileOrders.ORDER, TileOrders.Name.ROW_MAJOR);
    }
}
