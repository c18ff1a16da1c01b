package aicsim.hardware.memory;

/** A tensor as one kernel sees it. */
public record TensorView(Tensor tensor, TensorUse use) {
    /** A box of elements in one plane. */
    public Region region(long plane, long row, long rows, long column, long columns) {
        Layout layout = use.layout();
        long firstByte = layout.bytesOf(column);
        return new Region(this, plane, row, rows, firstByte, layout.bytesOf(column + columns) - firstByte);
    }
}
