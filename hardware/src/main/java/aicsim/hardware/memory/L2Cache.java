package aicsim.hardware.memory;

import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What L2 holds: cells of tensors, least recently used out first, written back when evicted. O(1) per cell. */
final class L2Cache {
    /** A cell takes at least one line, which also bounds how many there can be. */
    static final int LINE_BYTES = 512;

    private static final class Cell {
        final long footprint;

        /** Dropped once it is known to have arrived. */
        @Nullable
        Fetch fetch;

        long dirtyBytes;

        Cell(long bytes, @Nullable Fetch fetch) {
            this.footprint = Math.max(bytes, LINE_BYTES);
            this.fetch = fetch;
        }
    }

    private final Long2ObjectLinkedOpenHashMap<Cell> cells = new Long2ObjectLinkedOpenHashMap<>();
    private final long capacity;
    private long held;

    /** Of what is held, the bytes that are older than the run, and so leave first. */
    private long inherited;

    private double inheritedDirtyShare;
    private long untouched;
    private long cellsNumbered;

    L2Cache(long capacity) {
        this.capacity = capacity;
        this.untouched = capacity;
    }

    /** The room that this run has never taken. */
    long untouched() {
        return untouched;
    }

    /** Fills the empty cache with data that nothing will read. */
    void inherit(double dirtyShare) {
        held = capacity;
        inherited = capacity;
        inheritedDirtyShare = dirtyShare;
    }

    Tensor allocate(Grid grid) {
        Tensor tensor = new Tensor(grid, cellsNumbered);
        cellsNumbered += grid.cells();
        return tensor;
    }

    void read(long number, long cellBytes, Transfer reader) {
        Cell cell = cells.getAndMoveToLast(number);
        if (cell == null) {
            reader.writeBack(admit(number, new Cell(cellBytes, reader.fetch(cellBytes))));
        } else if (cell.fetch != null && !reader.follow(cell.fetch, cellBytes)) {
            cell.fetch = null;
        }
    }

    /** A store takes its cell without reading HBM. */
    void write(long number, long cellBytes, long writtenBytes, Transfer writer) {
        Cell cell = cells.getAndMoveToLast(number);
        if (cell == null) {
            cell = new Cell(cellBytes, null);
            cell.dirtyBytes = writtenBytes;
            writer.writeBack(admit(number, cell));
        } else {
            cell.dirtyBytes = Math.min(cellBytes, cell.dirtyBytes + writtenBytes);
        }
    }

    /** Forgets a cell whose memory has been written past L2. */
    void invalidate(long number) {
        Cell cell = cells.remove(number);
        held -= cell == null ? 0 : cell.footprint;
    }

    /** Places these tensors in L2 at no cost, in order and as far as they fit together. */
    void warm(List<Tensor> tensors) {
        long[] room = {capacity};
        for (Tensor tensor : tensors) {
            tensor.visitRun(0, Math.min(tensor.bytes(), room[0]), (number, cellBytes, touched) -> {
                Cell cell = new Cell(cellBytes, null);
                if (cell.footprint <= room[0]) {
                    room[0] -= cell.footprint;
                    admit(number, cell);
                }
            });
        }
    }

    /** Returns the dirty bytes that had to leave. */
    private long admit(long number, Cell cell) {
        cells.put(number, cell);
        held += cell.footprint;
        long displaced = Math.min(inherited, Math.max(0, held - capacity));
        inherited -= displaced;
        held -= displaced;
        untouched = Math.max(0, Math.min(untouched, capacity - held + inherited));
        long dirtyBytes = (long) ((double) displaced * inheritedDirtyShare);
        while (held > capacity) {
            Cell victim = cells.removeFirst();
            held -= victim.footprint;
            dirtyBytes += victim.dirtyBytes;
        }
        return dirtyBytes;
    }
}
