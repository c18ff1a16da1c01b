package aicsim.hardware.memory;

/** What one transfer moves: the same stretch of bytes from each of some consecutive rows. */
public record Region(TensorView view, long plane, long row, long rows, long firstByte, long rowBytes) {
    public long bytes() {
        return rows * rowBytes;
    }

    /** The separate runs that memory is asked for; 0 if the region is one piece. */
    long stridedRows() {
        Layout layout = view.use().layout();
        return layout.blocked() || rowBytes == layout.pitch() ? 0 : rows;
    }

    long pitch() {
        return view.use().layout().pitch();
    }

    boolean bypassesL2() {
        return view.use().caching() == TensorUse.Caching.BYPASS;
    }
}
