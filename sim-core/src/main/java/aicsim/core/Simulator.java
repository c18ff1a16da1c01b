package aicsim.core;

import java.io.Serializable;
import nl.tudelft.simulation.dsol.simulators.DevsSimulator;
import nl.tudelft.simulation.dsol.simulators.ReplicationState;
import nl.tudelft.simulation.dsol.simulators.RunState;
import org.djutils.event.EventType;
import org.jspecify.annotations.Nullable;

/** One run's clock. It is confined to one thread; any number of runs may go on side by side. */
public final class Simulator {
    private final EventHeap pending = new EventHeap();
    private final SynchronousDevs devs = new SynchronousDevs();
    private @Nullable Runnable atEndOfInstant;
    private long fired;

    /** The time in picoseconds; while {@link #run} has not returned. */
    public long now() {
        return devs.getSimulatorTime();
    }

    /** Schedules the event, or moves it if it is pending. */
    public void schedule(Event event, long picos) {
        if (picos >= Picos.HORIZON) {
            throw new HorizonException();
        }
        if (picos < now()) {
            throw new IllegalStateException("event at " + picos + " ps scheduled at " + now() + " ps");
        }
        event.setTime(picos);
        pending.add(event);
    }

    public void cancel(Event event) {
        pending.remove(event);
    }

    /** Runs the action once, after the last event of this instant. One action can be due at a time. */
    public void atEndOfInstant(Runnable action) {
        atEndOfInstant = action;
    }

    /** Fires events until none is left. What an event throws comes out here. */
    public void run() {
        closeInstantIfOver();
        devs.run();
    }

    public long eventsFired() {
        return fired;
    }

    private void closeInstantIfOver() {
        Runnable action = atEndOfInstant;
        if (action != null && (pending.isEmpty() || pending.first().time > now())) {
            atEndOfInstant = null;
            action.run();
        }
    }

    /**
     * DSOL's event loop without its worker thread, which polls in 1 ms sleeps and keeps exceptions to itself. This
     * sets the state that {@code initialize} and {@code start} would.
     */
    private final class SynchronousDevs extends DevsSimulator<Long> {
        SynchronousDevs() {
            super("aicsim");
            eventList = pending;
            simulatorTime = 0L;
            runUntilTime = Picos.HORIZON;
            runState = RunState.STARTED;
            replicationState = ReplicationState.STARTED;
        }

        /** DSOL calls this after every event. A run has no stopping condition but an empty list. */
        @Override
        protected void checkStoppingCondition() {
            fired++;
            closeInstantIfOver();
        }

        /** Nothing subscribes to DSOL's notices of time changes, and each costs an allocation and a lookup. */
        @Override
        public <C extends Comparable<C> & Serializable> void fireUnverifiedTimedEvent(
                EventType type, Serializable value, C time) {}

        @Override
        protected void handleSimulationException(Exception exception) {
            throw exception instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(exception);
        }
    }
}
