package aicsim.kernel.emit;

import aicsim.hardware.Ints;
import aicsim.hardware.memory.Region;
import aicsim.hardware.memory.TensorView;

/** Rows and columns of one plane of a tensor, as it is stored. */
public record Box(long plane, long row, long column, int rows, int columns) {
    public long elements() {
        return (long) rows * columns;
    }

    public Region in(TensorView view) {
        return view.region(plane, row, rows, column, columns);
    }

    /** The rows that vector core 0 or 1 takes. Of a single row, the second gets none. */
    public Box half(int half) {
        int upper = Ints.ceilDiv(rows, 2);
        return half == 0
                ? new Box(plane, row, column, upper, columns)
                : new Box(plane, row + upper, column, rows - upper, columns);
    }

    /** Where this part of {@code whole} lies in a plane of a workspace that holds {@code whole} alone. */
    public Box inCopyOf(Box whole, long workspacePlane) {
        return new Box(workspacePlane, row - whole.row, column - whole.column, rows, columns);
    }
}
