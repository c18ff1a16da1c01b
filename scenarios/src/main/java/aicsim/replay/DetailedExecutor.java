package aicsim.replay;

import aicsim.core.Simulator;
import aicsim.core.pipe.Execution;
import aicsim.core.pipe.Observer;
import aicsim.core.pipe.Processor;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.L2Legacy;
import aicsim.hardware.memory.MemorySystem;
import aicsim.hardware.memory.Resource;
import aicsim.hardware.memory.Traffic;
import aicsim.kernel.Kernel;
import aicsim.result.Measure;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Simulates every instruction. A step claims its cores, runs the kernel's programs on them, and frees them. */
final class DetailedExecutor implements Executor {
    /** The chip as one stream has it, and what the stream has moved there. */
    private static final class Tenant {
        final MemorySystem memory;
        final CoreArbiter arbiter;
        final Traffic ended = new Traffic(PipeKind.ALL.size());

        @Nullable
        Traffic running;

        Tenant(MemorySystem memory, CoreArbiter arbiter) {
            this.memory = memory;
            this.arbiter = arbiter;
        }
    }

    /** Runs a step that has just got its cores, and says when it has ended. */
    @FunctionalInterface
    interface Holder {
        void run(long coreWaitPicos, Consumer<StepOutcome> ended);
    }

    private record TileTimer(LatencyRecorder latencies) implements Observer {
        @Override
        public void spanClosed(Processor processor, long start, long end) {
            latencies.record(Measure.TILE, end - start);
        }
    }

    private final Simulator simulator;
    private final Chip chip;
    private final List<Observer> observers;
    private final List<Tenant> tenants = new ArrayList<>();

    /** So many streams share these resources, and have all others to themselves. */
    DetailedExecutor(
            Simulator simulator,
            Chip chip,
            int streams,
            Set<Resource> shared,
            L2Legacy legacy,
            List<Observer> observers) {
        this.simulator = simulator;
        this.chip = chip;
        this.observers = observers;
        MemorySystem memory = new MemorySystem(chip, simulator);
        memory.inherit(legacy);
        CoreArbiter arbiter = new CoreArbiter(simulator, 0);
        for (int i = 0; i < streams; i++) {
            tenants.add(new Tenant(
                    shared.size() == Resource.values().length ? memory : memory.sharingOnly(shared),
                    shared.contains(Resource.CORES) ? arbiter : new CoreArbiter(simulator, i)));
        }
    }

    @Override
    public void execute(Step step, LatencyRecorder latencies, Consumer<StepOutcome> onEnd) {
        withCores(step, onEnd, (coreWaitPicos, ended) -> launch(step, coreWaitPicos, latencies, ended));
    }

    /** Gets the step its cores, lets the holder run it, and frees them. */
    void withCores(Step step, Consumer<StepOutcome> onEnd, Holder holder) {
        CoreArbiter arbiter = tenants.get(step.stream()).arbiter;
        BitSet engines = CoreArbiter.enginesOf(step.plan().kernel(), step.coreIds());
        long since = simulator.now();
        Runnable granted = () -> holder.run(simulator.now() - since, outcome -> {
            arbiter.release(engines);
            onEnd.accept(outcome);
        });
        arbiter.claim(new CoreArbiter.Claim(engines, step.priority(), since, step.stream(), granted));
    }

    /** What the step takes on an empty chip, outside this run's time. */
    StepOutcome alone(Step step, Observer observer) {
        Simulator aside = new Simulator();
        List<StepOutcome> outcomes = new ArrayList<>();
        new DetailedExecutor(aside, chip, 1, EnumSet.allOf(Resource.class), L2Legacy.NONE, List.of(observer))
                .launch(
                        new Step(0, 0, step.name(), step.plan(), step.coreIds(), 0),
                        0,
                        (measure, picos) -> {},
                        outcomes::add);
        aside.run();
        return outcomes.get(0);
    }

    Chip chip() {
        return chip;
    }

    long untouchedL2(int stream) {
        return tenants.get(stream).memory.untouchedL2();
    }

    /** Runs a step that has its cores. */
    void launch(Step step, long coreWaitPicos, LatencyRecorder latencies, Consumer<StepOutcome> onEnd) {
        Tenant tenant = tenants.get(step.stream());
        Kernel kernel = step.plan().kernel();
        Launch launch = new Launch(
                chip,
                tenant.memory,
                step.stream(),
                step.coreIds(),
                tenant.memory.bind(kernel.operands(), step.plan()::grid),
                picos -> latencies.record(Measure.TRANSFER, picos));
        kernel.program(launch);
        tenant.running = launch.traffic();

        Observer observer = observer(latencies);
        long start = simulator.now();
        long launchPicos = kernel.launchPicos(chip);
        Consumer<Execution> ended = execution -> {
            long end = simulator.now();
            StepOutcome outcome = ExecutionAccounts.close(launch, execution, coreWaitPicos, launchPicos, end - start);
            tenant.running = null;
            tenant.ended.add(outcome.traffic());
            observer.executed(step.name(), launch.processors(), start, end);
            onEnd.accept(outcome);
        };
        new Execution(simulator, launch.processors(), start + launchPicos, observer, ended).begin();
    }

    private Observer observer(LatencyRecorder latencies) {
        Observer all = new TileTimer(latencies);
        for (Observer observer : observers) {
            all = all.and(observer);
        }
        return all;
    }

    @Override
    public double carried(int stream, Channel channel) {
        Tenant tenant = tenants.get(stream);
        return (double) tenant.ended.bytes(channel)
                + (tenant.running == null ? 0 : tenant.memory.carried(tenant.running, channel));
    }
}
