package aicsim.kernel.matmul.order;

import java.util.Iterator;
import java.util.List;

/** An order in which each share is one tile of the grid. */
public interface GridOrder extends TileOrder {
    Tile tile(TileGrid grid, int batch, long index);

    @Override
    default long sharesPerBatch(TileGrid grid) {
        return grid.tilesPerBatch();
    }

    @Override
    default Iterator<Tile> share(TileGrid grid, int batch, long index) {
        return List.of(tile(grid, batch, index)).iterator();
    }
}
