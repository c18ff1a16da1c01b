package aicsim.replay;

import aicsim.core.Simulator;
import aicsim.core.pipe.Observer;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Allowance;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.L2Legacy;
import aicsim.hardware.memory.MemorySystem;
import aicsim.hardware.memory.Resource;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Simulates every instruction. A step claims its cores, runs the kernel's programs on them, and frees them. */
final class DetailedExecutor implements Executor {
    /** Runs a step that has just got its cores, and says when it has ended. */
    @FunctionalInterface
    interface Holder {
        void run(Grant grant, Consumer<StepOutcome> ended);
    }

    private final Simulator simulator;
    private final Chip chip;
    private final List<Allowance> allowances;
    private final List<Observer> observers;
    private final Optional<PathFinder> path;
    private final List<Tenant> tenants = new ArrayList<>();

    /** Streams with these allowances share these resources, and have all others to themselves. */
    DetailedExecutor(
            Simulator simulator,
            Chip chip,
            List<Allowance> allowances,
            Set<Resource> shared,
            L2Legacy legacy,
            List<Observer> observers,
            Optional<PathFinder> path) {
        this.simulator = simulator;
        this.chip = chip;
        this.observers = observers;
        this.path = path;
        MemorySystem memory = new MemorySystem(chip, simulator);
        memory.inherit(legacy);
        CoreArbiter arbiter = new CoreArbiter(simulator, 0);
        this.allowances = allowances;
        // Only the ratios of weights have a meaning, and none on an HBM that is the stream's own.
        double least =
                allowances.stream().mapToDouble(Allowance::hbmWeight).min().orElseThrow();
        for (int i = 0; i < allowances.size(); i++) {
            Allowance allowance = allowances.get(i);
            tenants.add(new Tenant(
                    memory.forStream(
                            shared, allowance.against(shared.contains(Resource.HBM) ? least : allowance.hbmWeight())),
                    shared.contains(Resource.CORES) ? arbiter : new CoreArbiter(simulator, i)));
        }
    }

    @Override
    public void execute(Step step, LatencyRecorder latencies, Consumer<StepOutcome> onEnd) {
        withCores(step, onEnd, (grant, ended) -> prepare(step, grant, latencies).run(ended));
    }

    /** Gets the step its cores, lets the holder run it, and frees them. */
    void withCores(Step step, Consumer<StepOutcome> onEnd, Holder holder) {
        CoreArbiter arbiter = tenants.get(step.stream()).arbiter;
        long since = simulator.now();
        Consumer<IntList> granted = coreIds -> {
            path.ifPresent(finder -> finder.begin(step.stream(), simulator.now()));
            holder.run(Grant.of(step, chip, coreIds, simulator.now() - since), outcome -> {
                path.ifPresent(finder -> finder.end(step, outcome, simulator.now()));
                arbiter.release(step, coreIds);
                onEnd.accept(outcome);
            });
        };
        arbiter.claim(new CoreArbiter.Claim(step, since, granted));
    }

    /** For a step that has just got its cores. */
    SimulatedStep prepare(Step step, Grant grant, LatencyRecorder latencies) {
        return new SimulatedStep(simulator, chip, tenants.get(step.stream()), step, grant, latencies, observers, path);
    }

    /** An executor for one of these streams, on an empty chip with another clock. */
    DetailedExecutor alone(int stream, Simulator clock, Observer observer) {
        return new DetailedExecutor(
                clock,
                chip,
                List.of(allowances.get(stream)),
                EnumSet.allOf(Resource.class),
                L2Legacy.NONE,
                List.of(observer),
                Optional.empty());
    }

    Chip chip() {
        return chip;
    }

    long untouchedL2(int stream) {
        return tenants.get(stream).memory.untouchedL2();
    }

    @Override
    public double carried(int stream, Channel channel) {
        return tenants.get(stream).carried(channel);
    }
}
