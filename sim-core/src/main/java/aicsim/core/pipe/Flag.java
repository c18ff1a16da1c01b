package aicsim.core.pipe;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A counter from one pipe to another, of the same processor or not: the n-th wait passes at the n-th set. */
public final class Flag extends Signal {
    private final Instruction set;
    private final Instruction await;
    private boolean stalls;

    /** A ring of the times of the sets that no wait has taken yet. Its length is a power of two. */
    private long[] times = new long[4];

    // These may wrap around.
    private int sets;
    private int waits;

    private @Nullable Pipe parked;
    private @Nullable Queue<Trail> trails;

    public Flag(String name, int fromPipe, int toPipe, long delayPicos) {
        super(name, fromPipe, delayPicos);
        this.set = Instruction.set(fromPipe, this);
        this.await = Instruction.await(toPipe, this);
    }

    /** Makes waits for it count as {@link PipeAccount#stalled} too. No time changes. */
    public Flag stalling() {
        stalls = true;
        return this;
    }

    @Override
    boolean stalls() {
        return stalls;
    }

    public Instruction set() {
        return set;
    }

    public Instruction await() {
        return await;
    }

    @Override
    void raise(long time) {
        if (sets - waits == times.length) {
            grow();
        }
        times[sets++ & (times.length - 1)] = time + delay();
        if (parked != null) {
            parked.wake();
            parked = null;
        }
    }

    @Override
    long pass(Pipe waiter) {
        if (sets == waits) {
            parked = waiter;
            return NOT_RAISED;
        }
        return times[waits++ & (times.length - 1)];
    }

    @Override
    void leave(Trail trail) {
        if (trails == null) {
            trails = new ArrayDeque<>();
        }
        trails.add(trail);
    }

    @Override
    Trail take() {
        return requireNonNull(trails).remove();
    }

    /** Two copies of the ring, end to end, have every time where the longer ring looks for it. */
    private void grow() {
        int length = times.length;
        times = Arrays.copyOf(times, 2 * length);
        System.arraycopy(times, 0, times, length, length);
    }
}
