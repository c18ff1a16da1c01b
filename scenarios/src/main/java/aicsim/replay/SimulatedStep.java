package aicsim.replay;

import aicsim.core.Simulator;
import aicsim.core.pipe.Execution;
import aicsim.core.pipe.Observer;
import aicsim.core.pipe.Processor;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.Rounds;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.MemorySystem;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.result.Measure;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** A step that has its cores, and whose operands have their place in memory. It begins now. */
final class SimulatedStep {
    private record TileTimer(LatencyRecorder latencies) implements Observer {
        @Override
        public void spanClosed(Processor processor, long start, long end) {
            latencies.record(Measure.TILE, end - start);
        }
    }

    final Simulator simulator;
    final Chip chip;
    final Tenant tenant;
    final Step step;
    final Observer observer;
    final Grant grant;
    final Optional<PathFinder> path;
    private final LongConsumer transfers;
    private final Map<TensorUse, TensorView> views;
    private final long start;

    SimulatedStep(
            Simulator simulator,
            Chip chip,
            Tenant tenant,
            Step step,
            Grant grant,
            LatencyRecorder latencies,
            List<Observer> observers,
            Optional<PathFinder> path) {
        this.simulator = simulator;
        this.chip = chip;
        this.tenant = tenant;
        this.step = step;
        this.grant = grant;
        this.path = path;
        this.observer = observers.stream().reduce(new TileTimer(latencies), Observer::and);
        this.transfers = picos -> latencies.record(Measure.TRANSFER, picos);
        this.views = tenant.memory.bind(step.plan().kernel().operands(), step.plan()::grid);
        this.start = simulator.now();
    }

    /** Runs every instruction, on the run's clock. */
    void run(Consumer<StepOutcome> onEnd) {
        Launch launch = launch(tenant.memory, Rounds.Source.NO_SKIPS);
        tenant.stepBegan(channel -> tenant.memory.carried(launch.traffic(), channel));
        Consumer<Execution> ended =
                done -> end(launch, ExecutionAccounts.close(launch, done, grant, simulator.now() - start), onEnd);
        Execution execution =
                new Execution(simulator, launch.processors(), start + grant.launchPicos(), observer, ended);
        path.ifPresent(finder -> execution.keepTrails(finder.causes()));
        execution.begin();
    }

    /** Gives the cores their programs. */
    Launch launch(MemorySystem memory, Rounds.Source rounds) {
        Launch launch = new Launch(chip, memory, step.stream(), grant.coreIds(), views, transfers, rounds);
        step.plan().kernel().program(launch);
        return launch;
    }

    void end(Launch launch, StepOutcome outcome, Consumer<StepOutcome> onEnd) {
        tenant.stepEnded(outcome);
        observer.executed(step.name(), launch.processors(), start, simulator.now());
        onEnd.accept(outcome);
    }
}
