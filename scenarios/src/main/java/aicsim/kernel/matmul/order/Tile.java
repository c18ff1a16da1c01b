package aicsim.kernel.matmul.order;

/** A box of one batch's output. */
public record Tile(int batch, int row, int column, int rows, int columns) {}
