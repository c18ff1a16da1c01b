package aicsim.kernel.matmul.order;

/** A box of one batch's output. */
public record Tile(int batch, int row, int column, int rows, int columns) {
    /** This tile of a grid that was laid over {@code outer}, as a box of the output. */
    public Tile within(Tile outer) {
        return new Tile(outer.batch, outer.row + row, outer.column + column, rows, columns);
    }
}
