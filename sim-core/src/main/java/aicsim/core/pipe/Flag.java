package aicsim.core.pipe;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A counter from one pipe to another, of the same processor or not: the n-th wait passes at the n-th set. */
public final class Flag extends Signal {
    private final Instruction set;
    private final Instruction await;

    /** A ring of the times of sets that no wait has taken yet; its length is a power of two. */
    private long[] times = new long[2];

    private int first;
    private int count;
    private @Nullable Pipe parked;

    public Flag(String name, int fromPipe, int toPipe, long delayPicos) {
        super(name, fromPipe, delayPicos);
        this.set = Instruction.set(fromPipe, this);
        this.await = Instruction.await(toPipe, this);
    }

    public Instruction set() {
        return set;
    }

    public Instruction await() {
        return await;
    }

    @Override
    void raise(long time) {
        if (count == times.length) {
            // Two copies side by side keep every entry where the longer ring looks for it.
            times = Arrays.copyOf(times, 2 * count);
            System.arraycopy(times, 0, times, count, count);
        }
        times[(first + count++) & (times.length - 1)] = time + delay();
        if (parked != null) {
            parked.wake();
            parked = null;
        }
    }

    @Override
    long pass(Pipe waiter) {
        if (count == 0) {
            parked = waiter;
            return NOT_RAISED;
        }
        long time = times[first];
        first = (first + 1) & (times.length - 1);
        count--;
        return time;
    }
}
