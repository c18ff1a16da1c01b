package aicsim.kernel.emit;

import org.jspecify.annotations.Nullable;

/**
 * On-chip instructions that depend only on a size. The last two are kept, since a loop goes back and forth between its
 * whole tiles and a short one at the edge.
 */
public final class SizeCache<T> {
    /** Makes what is kept. */
    public interface Maker<T> {
        T make(long rows, long columns);
    }

    private record Entry<T>(long rows, long columns, T value) {
        boolean isFor(long otherRows, long otherColumns) {
            return rows == otherRows && columns == otherColumns;
        }
    }

    private final Maker<T> maker;
    private @Nullable Entry<T> latest;
    private @Nullable Entry<T> previous;

    public SizeCache(Maker<T> maker) {
        this.maker = maker;
    }

    public T get(long rows, long columns) {
        if (latest != null && latest.isFor(rows, columns)) {
            return latest.value();
        }
        Entry<T> wanted = previous != null && previous.isFor(rows, columns)
                ? previous
                : new Entry<>(rows, columns, maker.make(rows, columns));
        previous = latest;
        latest = wanted;
        return wanted.value();
    }
}
