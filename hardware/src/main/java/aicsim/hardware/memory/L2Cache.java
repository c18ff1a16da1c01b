package aicsim.hardware.memory;

import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What L2 holds: cells of tensors, least recently used out first, written back when evicted. O(1) per cell. */
final class L2Cache {
    /** A cell takes at least one line, which also bounds how many there can be. */
    static final int LINE_BYTES = 512;

    /** The most that one stream's cells may hold. Past it, they make room for each other, even in a cache that has some. */
    static final class Quota {
        private final long limit;
        private final LongLinkedOpenHashSet cells = new LongLinkedOpenHashSet();
        private long held;

        Quota(long limit) {
            this.limit = limit;
        }
    }

    private static final class Cell {
        final long footprint;

        /** That of the stream which brought it in. */
        final @Nullable Quota quota;

        /** Dropped once it is known to have arrived. */
        @Nullable
        Fetch fetch;

        long dirtyBytes;

        Cell(long bytes, @Nullable Quota quota, @Nullable Fetch fetch) {
            this.quota = quota;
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
        Cell cell = touch(number);
        if (cell == null) {
            reader.writeBack(admit(number, new Cell(cellBytes, reader.quota(), reader.fetch(cellBytes))));
        } else if (cell.fetch != null && !reader.follow(cell.fetch, cellBytes)) {
            cell.fetch = null;
        }
    }

    /** A store takes its cell without reading HBM. */
    void write(long number, long cellBytes, long writtenBytes, Transfer writer) {
        Cell cell = touch(number);
        if (cell == null) {
            cell = new Cell(cellBytes, writer.quota(), null);
            cell.dirtyBytes = writtenBytes;
            writer.writeBack(admit(number, cell));
        } else {
            cell.dirtyBytes = Math.min(cellBytes, cell.dirtyBytes + writtenBytes);
        }
    }

    /** Forgets a cell whose memory has been written past L2. */
    void invalidate(long number) {
        if (cells.containsKey(number)) {
            evict(number);
        }
    }

    /** Places these tensors in L2 at no cost, in order and as far as they fit together. */
    void warm(List<Tensor> tensors, @Nullable Quota quota) {
        long[] room = {quota == null ? capacity : quota.limit};
        for (Tensor tensor : tensors) {
            tensor.visitRun(0, Math.min(tensor.bytes(), room[0]), (number, cellBytes, touched) -> {
                Cell cell = new Cell(cellBytes, quota, null);
                if (cell.footprint <= room[0]) {
                    room[0] -= cell.footprint;
                    admit(number, cell);
                }
            });
        }
    }

    private @Nullable Cell touch(long number) {
        Cell cell = cells.getAndMoveToLast(number);
        if (cell != null && cell.quota != null) {
            cell.quota.cells.addAndMoveToLast(number);
        }
        return cell;
    }

    /** Returns the dirty bytes that had to leave. */
    private long admit(long number, Cell cell) {
        cells.put(number, cell);
        held += cell.footprint;
        long dirtyBytes = cell.quota == null ? 0 : charge(cell.quota, number, cell);
        long displaced = Math.min(inherited, Math.max(0, held - capacity));
        inherited -= displaced;
        held -= displaced;
        untouched = Math.max(0, Math.min(untouched, capacity - held + inherited));
        dirtyBytes += (long) ((double) displaced * inheritedDirtyShare);
        while (held > capacity) {
            dirtyBytes += settle(cells.firstLongKey(), cells.removeFirst());
        }
        return dirtyBytes;
    }

    private long charge(Quota quota, long number, Cell cell) {
        quota.cells.add(number);
        quota.held += cell.footprint;
        long dirtyBytes = 0;
        while (quota.held > quota.limit) {
            dirtyBytes += evict(quota.cells.firstLong());
        }
        return dirtyBytes;
    }

    private long evict(long number) {
        return settle(number, cells.remove(number));
    }

    /** Gives back the room of a cell that has left, and returns its dirty bytes. */
    private long settle(long number, Cell cell) {
        held -= cell.footprint;
        if (cell.quota != null) {
            cell.quota.cells.remove(number);
            cell.quota.held -= cell.footprint;
        }
        return cell.dirtyBytes;
    }
}
