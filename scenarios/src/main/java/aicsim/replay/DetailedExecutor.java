package aicsim.replay;

import aicsim.core.Simulator;
import aicsim.core.pipe.Observer;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.L2Legacy;
import aicsim.hardware.memory.MemorySystem;
import aicsim.hardware.memory.Resource;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Simulates every instruction. A step claims its cores, runs the kernel's programs on them, and frees them. */
final class DetailedExecutor implements Executor {
    /** Runs a step that has just got its cores, and says when it has ended. */
    @FunctionalInterface
    interface Holder {
        void run(long coreWaitPicos, Consumer<StepOutcome> ended);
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
        withCores(
                step, onEnd, (coreWaitPicos, ended) -> prepare(step, latencies).run(coreWaitPicos, ended));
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

    /** For a step that has just got its cores. */
    SimulatedStep prepare(Step step, LatencyRecorder latencies) {
        return new SimulatedStep(simulator, chip, tenants.get(step.stream()), step, latencies, observers);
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
