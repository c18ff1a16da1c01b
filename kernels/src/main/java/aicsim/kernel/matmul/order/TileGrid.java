package aicsim.kernel.matmul.order;

import aicsim.hardware.Ints;

/** {@code batch} outputs of m × n, to be cut into tiles of baseM × baseN. */
public record TileGrid(int batch, int m, int n, int baseM, int baseN) {
    public int tileRows() {
        return Ints.ceilDiv(m, baseM);
    }

    public int tileColumns() {
        return Ints.ceilDiv(n, baseN);
    }

    public long tilesPerBatch() {
        return (long) tileRows() * tileColumns();
    }

    /** The tile at a place in the grid, clipped at the edges. */
    public Tile tile(int batchIndex, long tileRow, long tileColumn) {
        int row = (int) (tileRow * baseM);
        int column = (int) (tileColumn * baseN);
        return new Tile(batchIndex, row, column, Math.min(baseM, m - row), Math.min(baseN, n - column));
    }
}
