package aicsim.kernel.matmul.order;

import aicsim.input.KeyValues;

/** CATLASS's order: bands of {@code width} rows of tiles (direction 0) or columns (1), of which the last may be shorter. */
public record Swizzle(int width, int direction) implements GridOrder {
    @Override
    public Tile tile(TileGrid grid, int batch, long index) {
        long across = direction == 0 ? grid.tileRows() : grid.tileColumns();
        long length = direction == 0 ? grid.tileColumns() : grid.tileRows();
        long number = index / (width * length);
        Band band = new Band(number, number * width, Math.min(width, across - number * width), length);
        return direction == 0
                ? grid.tile(batch, band.across(index), band.along(index))
                : grid.tile(batch, band.along(index), band.across(index));
    }

    @Override
    public KeyValues keys() {
        return KeyValues.of(TileOrders.ORDER, TileOrders.Name.SWIZZLE)
                .with(TileOrders.SWIZZLE_WIDTH, width)
                .with(TileOrders.SWIZZLE_DIRECTION, direction);
    }
}
