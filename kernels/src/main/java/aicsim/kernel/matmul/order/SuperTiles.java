package aicsim.kernel.matmul.order;

import aicsim.hardware.Ints;
import aicsim.input.KeyValues;

/**
 * The 910B library's order: super-tiles of {@code rows} × {@code columns} tiles in serpentine order, each walked along
 * its diagonals so that neighbouring cores read different rows and columns.
 */
public record SuperTiles(int rows, int columns) implements GridOrder {
    @Override
    public Tile tile(TileGrid grid, int batch, long index) {
        long across = grid.tileColumns();
        long band = index / (rows * across);
        long height = Math.min(rows, grid.tileRows() - band * rows);
        long inBand = index - band * rows * across;
        boolean backwards = band % 2 == 1;

        long column = backwards ? across - 1 - inBand / height : inBand / height;
        long first = column / columns * columns;
        long width = Math.min(columns, across - first);
        long inside = inBand - height * (backwards ? across - first - width : first);
        long period = height / Ints.gcd(height, width) * width;
        return grid.tile(batch, band * rows + inside % height, first + (inside + inside / period) % width);
    }

    @Override
    public KeyValues keys() {
        return KeyValues.of(TileOrders.ORDER, TileOrders.Name.SUPER_TILES)
                .with(TileOrders.SUPER_M, rows)
                .with(TileOrders.SUPER_N, columns);
    }
}
