package aicsim.core.pipe;

import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An instant, with the unbroken chain of causes that leads up to it. Causes are numbers of the caller's choice.
 *
 * <p>Trails share their past, and one that nothing refers to is garbage. So each time in a simulation may carry its own,
 * and what is left at the end is the critical path. Now and then the past is folded into a total for each cause, so a
 * trail's size does not grow with its length.
 */
public final class Trail {
    /** The pipe of a stretch that the processor's scalar unit spent on issuing. */
    public static final int NO_PIPE = -1;

    /** So many stretches lie between two folds, and one more for each cause, since a fold copies the totals. */
    private static final int UNFOLDED = 256;

    /** A stretch of a trail, and where it was spent. */
    public record Mark(int cause, Processor processor, int pipe, long start, long end) {}

    // The last stretch. It is kept as a mark if it has a processor.
    private final int cause;
    private final @Nullable Processor processor;
    private final int pipe;
    private final long start;
    private final long end;

    private final @Nullable Trail markBefore;
    private final int marksLeft;

    // A trail has one of these two.
    private @Nullable Trail before;
    private @Nullable Int2LongMap totals;
    private int untilFold;

    /** An empty trail, from which those that follow may keep so many marks. */
    public Trail(long time, int mostMarks) {
        this.cause = -1;
        this.processor = null;
        this.pipe = NO_PIPE;
        this.start = time;
        this.end = time;
        this.markBefore = null;
        this.marksLeft = mostMarks;
        this.totals = new Int2LongOpenHashMap();
        this.untilFold = UNFOLDED;
    }

    private Trail(Trail before, int cause, @Nullable Processor processor, int pipe, long end) {
        this.cause = cause;
        this.processor = before.marksLeft > 0 ? processor : null;
        this.pipe = pipe;
        this.start = before.end;
        this.end = end;
        this.markBefore = before.lastMark();
        this.marksLeft = before.marksLeft - (this.processor == null ? 0 : 1);
        this.before = before;
        this.untilFold = before.untilFold - 1;
    }

    public long end() {
        return end;
    }

    /** This trail, and then so long for a cause. */
    public Trail then(int nextCause, long picos) {
        return then(nextCause, picos, null, NO_PIPE);
    }

    /** The same, as a mark if there is room and a processor is given. */
    Trail then(int nextCause, long picos, @Nullable Processor on, int nextPipe) {
        if (picos == 0) {
            return this;
        }
        if (before != null && nextCause == cause && nextPipe == pipe && isOn(on)) {
            return new Trail(before, cause, on, pipe, end + picos);
        }
        if (untilFold <= 0) {
            totals = totals();
            before = null;
            untilFold = UNFOLDED + totals.size();
        }
        return new Trail(this, nextCause, on, nextPipe, end + picos);
    }

    /** The other if it ends later, and otherwise this. */
    public Trail orLater(Trail other) {
        return other.end > end ? other : this;
    }

    /** Picoseconds by cause. They add up to the trail's length. */
    public Int2LongMap totals() {
        Int2LongOpenHashMap sums = new Int2LongOpenHashMap();
        for (Trail stretch = this; stretch != null; stretch = stretch.before) {
            if (stretch.totals == null) {
                sums.addTo(stretch.cause, stretch.end - stretch.start);
            } else {
                stretch.totals.int2LongEntrySet().forEach(total -> sums.addTo(total.getIntKey(), total.getLongValue()));
            }
        }
        return sums;
    }

    /** In order of time. */
    public List<Mark> marks() {
        List<Mark> marks = new ArrayList<>();
        for (Trail mark = lastMark(); mark != null && mark.processor != null; mark = mark.markBefore) {
            marks.add(new Mark(mark.cause, mark.processor, mark.pipe, mark.start, mark.end));
        }
        Collections.reverse(marks);
        return marks;
    }

    private @Nullable Trail lastMark() {
        return processor == null ? markBefore : this;
    }

    private boolean isOn(@Nullable Processor other) {
        return processor == null ? other == null : (other != null && processor.id() == other.id());
    }
}
