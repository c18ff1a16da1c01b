package aicsim.kernel.matmul.order;

import aicsim.input.KeyValues;

/** The 950 library's order: bands of four rows of tiles, of which the last is taller and takes the remainder. */
public record SlidingWindow() implements GridOrder {
    private static final int WINDOW = 4;

    @Override
    public Tile tile(TileGrid grid, int batch, long index) {
        long window = Math.min(WINDOW, grid.tileRows());
        long last = grid.tileRows() / window - 1;
        long number = Math.min(last, index / (window * grid.tileColumns()));
        long height = number == last ? grid.tileRows() - last * window : window;
        Band band = new Band(number, number * window, height, grid.tileColumns());
        return grid.tile(batch, band.across(index), band.along(index));
    }

    @Override
    public KeyValues keys() {
        return KeyValues.of(TileOrders.ORDER, TileOrders.Name.SLIDING_WINDOW);
    }
}
