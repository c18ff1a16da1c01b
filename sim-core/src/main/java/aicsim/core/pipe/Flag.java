package aicsim.core.pipe;

import it.unimi.dsi.fastutil.longs.LongArrayFIFOQueue;
import org.jspecify.annotations.Nullable;

/** A counter from one pipe to another, of the same processor or not: the n-th wait passes at the n-th set. */
public final class Flag extends Signal {
    private final Instruction set;
    private final Instruction await;
    private boolean stalls;

    /** Sets that no wait has taken yet. Double buffering has at most two, so only the times of later ones are queued. */
    private int count;

    private long first;
    private long second;
    private @Nullable LongArrayFIFOQueue later;
    private @Nullable Pipe parked;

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
        long seenAt = time + delay();
        switch (count++) {
            case 0 -> first = seenAt;
            case 1 -> second = seenAt;
            default -> later().enqueue(seenAt);
        }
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
        long time = first;
        first = second;
        if (count-- > 2) {
            second = later().dequeueLong();
        }
        return time;
    }

    private LongArrayFIFOQueue later() {
        if (later == null) {
            later = new LongArrayFIFOQueue();
        }
        return later;
    }
}
