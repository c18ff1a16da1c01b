package aicsim.replay;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Simulator;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/** Hands a workload's steps to an executor and their outcomes back, and wakes the workload when it has slept or waited. */
final class WorkloadDriver {
    private record Waiter(long steps, WorkloadDriver driver) {}

    private final Simulator simulator;
    private final List<WorkloadDriver> all;
    private final Workload workload;
    private final Executor executor;
    private final Runnable onDone;
    private final Event wake;
    private final Queue<Waiter> waiters = new PriorityQueue<>(Comparator.comparingLong(Waiter::steps));
    private long stepsEnded;

    /**
     * @param all the run's drivers by stream, among which this one is to be the next. Of workloads that wake at the same
     *     instant, the earlier is asked first.
     */
    WorkloadDriver(
            Simulator simulator, List<WorkloadDriver> all, Workload workload, Executor executor, Runnable onDone) {
        this.all = all;
        this.simulator = simulator;
        this.workload = workload;
        this.executor = executor;
        this.onDone = onDone;
        this.wake = new Event(Phase.ADVANCE, all.size(), this::advance);
    }

    void begin() {
        advance();
    }

    private void advance() {
        Workload.Next next = workload.next(simulator.now());
        if (next instanceof Step step) {
            executor.execute(step, workload.latencies(), outcome -> {
                workload.stepEnded(step, outcome, simulator.now());
                stepsEnded++;
                wakeWaiters();
                advance();
            });
        } else if (next instanceof Workload.Sleep sleep) {
            simulator.schedule(wake, sleep.untilPicos());
        } else if (next instanceof Workload.Await await) {
            WorkloadDriver other = all.get(await.stream());
            other.waiters.add(new Waiter(await.steps(), this));
            other.wakeWaiters();
        } else {
            onDone.run();
        }
    }

    private void wakeWaiters() {
        while (!waiters.isEmpty() && waiters.element().steps <= stepsEnded) {
            simulator.schedule(waiters.remove().driver.wake, simulator.now());
        }
    }
}
