package aicsim.replay;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Simulator;

/** Hands a workload's steps to an executor and their outcomes back, and wakes the workload when it has slept. */
final class WorkloadDriver {
    private final Simulator simulator;
    private final Workload workload;
    private final Executor executor;
    private final Runnable onDone;
    private final Event wake;

    /** Of workloads that wake at the same instant, the one of lower {@code rank} is asked first. */
    WorkloadDriver(Simulator simulator, int rank, Workload workload, Executor executor, Runnable onDone) {
        this.simulator = simulator;
        this.workload = workload;
        this.executor = executor;
        this.onDone = onDone;
        this.wake = new Event(Phase.ADVANCE, rank, this::advance);
    }

    void begin() {
        advance();
    }

    private void advance() {
        Workload.Next next = workload.next(simulator.now());
        if (next instanceof Step step) {
            executor.execute(step, workload.latencies(), outcome -> {
                workload.stepEnded(step, outcome, simulator.now());
                advance();
            });
        } else if (next instanceof Workload.Sleep sleep) {
            simulator.schedule(wake, sleep.untilPicos());
        } else {
            onDone.run();
        }
    }
}
