package aicsim.core;

import nl.tudelft.simulation.dsol.formalisms.eventscheduling.SimEventInterface;

/**
 * A reusable event, pending at most once. Events are ordered by time, phase and rank, and never by when they were
 * scheduled, so that an engine that runs ahead of the clock breaks ties as one that does not.
 */
public final class Event implements SimEventInterface<Long> {
    static final int NOT_PENDING = -1;
    private static final int RANK_BITS = 56;

    private final Phase phase;
    private final Runnable action;

    /** Phase and rank in one word. */
    final long order;

    long time;
    int heapIndex = NOT_PENDING;

    /** DSOL's loop asks for the boxed time four times per event. */
    private Long boxedTime = 0L;

    public Event(Phase phase, long rank, Runnable action) {
        this.phase = phase;
        this.action = action;
        this.order = ((long) phase.ordinal() << RANK_BITS) | rank;
    }

    public boolean isPending() {
        return heapIndex != NOT_PENDING;
    }

    void setTime(long picos) {
        time = picos;
        boxedTime = picos;
    }

    @Override
    public void execute() {
        action.run();
    }

    @Override
    public Long getAbsoluteExecutionTime() {
        return boxedTime;
    }

    @Override
    public short getPriority() {
        return (short) (MAX_PRIORITY - phase.ordinal());
    }

    @Override
    public long getId() {
        return order;
    }
}
