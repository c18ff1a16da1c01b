package aicsim.hardware.memory;

/** What one transfer moves: the same stretch of bytes from each of some consecutive rows. */
public record Region(TensorView view, long plane, long row, long rows, long firstByte, long rowBytes) {
    public long bytes() {
        return rows * rowBytes;
    }

    boolean isBlocked() {
        return view.use().layout().blocked();
    }

    /** Whether memory is asked for each row separately, and not for one run of bytes. */
    boolean isStrided() {
        return !isBlocked() && rowBytes != pitch() && view.use().layout().rows() > 1;
    }

    /** The size of the aligned lines that a row touches, as a mean over many rows. A line's size is a power of two. */
    long touchedBytesPerRow(int lineBytes) {
        // Within a line, rows start equally often at each offset that is whole steps from the first row's.
        long step = Long.lowestOneBit(pitch() | lineBytes);
        return (((firstByte & (step - 1)) + rowBytes - 1) & -step) + lineBytes;
    }

    long pitch() {
        return view.use().layout().pitch();
    }

    boolean bypassesL2() {
        return view.use().caching() == TensorUse.Caching.BYPASS;
    }
}
