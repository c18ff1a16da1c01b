package aicsim.replay;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Simulator;
import aicsim.core.pipe.Execution;
import aicsim.core.pipe.Observer;
import aicsim.core.pipe.Processor;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Rounds;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.L2Legacy;
import aicsim.hardware.memory.MemorySystem;
import aicsim.hardware.memory.Resource;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.hardware.memory.Traffic;
import aicsim.kernel.Kernel;
import aicsim.replay.skip.ThinnedRun;
import aicsim.result.Measure;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Simulates every instruction, unless it is told to {@link #thin}. A step claims its cores, runs the kernel's programs on them, and frees them. */
final class DetailedExecutor implements Executor {
    /** The chip as one stream has it, and what the stream has moved there. */
    private static final class Tenant {
        final MemorySystem memory;
        final CoreArbiter arbiter;
        final Traffic ended = new Traffic(PipeKind.ALL.size());

        /** What the step under way has carried so far. */
        @Nullable
        ToDoubleFunction<Channel> running;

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
    private @Nullable LargeKernels largeKernels;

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

    /** From now on, large kernels leave rounds out where this allows it. */
    void thin(LargeKernels rules) {
        largeKernels = rules;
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
        DetailedExecutor empty =
                new DetailedExecutor(aside, chip, 1, EnumSet.allOf(Resource.class), L2Legacy.NONE, List.of(observer));
        empty.largeKernels = largeKernels == null ? null : LargeKernels.ofOneStep();
        empty.launch(
                new Step(0, 0, step.name(), step.plan(), step.coreIds(), 0), 0, (measure, picos) -> {}, outcomes::add);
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
        Map<TensorUse, TensorView> views = tenant.memory.bind(kernel.operands(), step.plan()::grid);
        LongConsumer transfers = picos -> latencies.record(Measure.TRANSFER, picos);
        BiFunction<MemorySystem, Rounds.Source, Launch> launcher = (memory, rounds) -> {
            Launch launch = new Launch(chip, memory, step.stream(), step.coreIds(), views, transfers, rounds);
            kernel.program(launch);
            return launch;
        };
        Observer observer = observer(latencies);
        long start = simulator.now();
        long launchPicos = kernel.launchPicos(chip);
        BiConsumer<Launch, StepOutcome> end = (launch, outcome) -> {
            tenant.running = null;
            tenant.ended.add(outcome.traffic());
            observer.executed(step.name(), launch.processors(), start, simulator.now());
            onEnd.accept(outcome);
        };
        if (largeKernels != null && largeKernels.suits(step)) {
            ThinnedRun run = new ThinnedRun(
                    step.name(), chip, tenant.memory, launcher, kernel.instructionEstimate(), start, observer);
            if (run.hasRounds()) {
                run.run(launchPicos);
                largeKernels.add(run);
                StepOutcome outcome = ExecutionAccounts.close(run, coreWaitPicos, launchPicos);
                tenant.running = channel -> run.curve().carried(simulator.now(), channel);
                Event ended = new Event(
                        Phase.ADVANCE, run.launch().processors().get(0).id(), () -> end.accept(run.launch(), outcome));
                simulator.schedule(ended, start + run.picos());
                return;
            }
            largeKernels.add(run);
        }
        Launch launch = launcher.apply(tenant.memory, Rounds.Source.NO_SKIPS);
        tenant.running = channel -> tenant.memory.carried(launch.traffic(), channel);
        Consumer<Execution> ended = execution -> end.accept(
                launch,
                ExecutionAccounts.close(launch, execution, coreWaitPicos, launchPicos, simulator.now() - start));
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
                + (tenant.running == null ? 0 : tenant.running.applyAsDouble(channel));
    }
}
