package aicsim.core.pipe;

/**
 * What pipes meet at. A signal carries the time at which it is raised, which may be ahead of the clock; that is what
 * lets a pipe be resolved before its time comes.
 */
public abstract sealed class Signal permits Flag, Barrier {
    static final long NOT_RAISED = -1;

    private final String name;
    private final int setter;
    private final long delay;

    Signal(String name, int setter, long delay) {
        this.name = name;
        this.setter = setter;
        this.delay = delay;
    }

    public final String name() {
        return name;
    }

    /** The pipe that sets it, to which waiting is charged. */
    public final int setter() {
        return setter;
    }

    /** Picoseconds from a set until a waiter sees it. */
    public final long delay() {
        return delay;
    }

    /** Whether the instruction behind a wait for it has begun and stalls, rather than being held in the queue. */
    boolean stalls() {
        return false;
    }

    /** Records a set at the given time, and wakes the pipes that it releases. */
    abstract void raise(long time);

    /** The time at which the waiter may pass, or {@link #NOT_RAISED}; then it is woken when that is known. */
    abstract long pass(Pipe waiter);

    /** Where trails are kept, each set leaves the trail of its time. */
    abstract void leave(Trail trail);

    /** And each wait that has passed takes that of the time at which it could. */
    abstract Trail take();
}
