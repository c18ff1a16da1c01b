package aicsim.hardware.memory;

import aicsim.hardware.chip.DataType;

/**
 * How a tensor lies in memory: planes of rows, each row contiguous.
 *
 * @param blocked stored in Cube's own blocks (NZ), so that a tile is contiguous and has no rows to pay for
 */
public record Layout(long planes, long rows, long columns, int elementBits, boolean blocked) {
    /** One row-major matrix. */
    public static Layout matrix(long rows, long columns, DataType type) {
        return new Layout(1, rows, columns, type.bits(), false);
    }

    /** The bytes from one row to the next. */
    public long pitch() {
        return bytesOf(columns);
    }

    public long bytes() {
        return planes * rows * pitch();
    }

    long bytesOf(long elements) {
        return (elements * elementBits + 7) >> 3;
    }

    boolean hasShapeOf(Layout other) {
        return pitch() == other.pitch() && (rows == other.rows || (planes == 1 && other.planes == 1));
    }
}
