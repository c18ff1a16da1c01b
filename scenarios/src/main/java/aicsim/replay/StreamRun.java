package aicsim.replay;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Simulator;
import aicsim.core.pipe.Execution;
import aicsim.core.pipe.Observer;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.MemorySystem;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.result.StreamResult;
import aicsim.scenario.Scenario;
import aicsim.scenario.StreamSpec;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A stream during a run: it waits for a request, then for each kernel claims cores, launches it and frees them. */
final class StreamRun {
    /** What the stream runs on; some of it may be shared with other streams. */
    record Machine(Simulator simulator, Chip chip, MemorySystem memory, CoreArbiter arbiter) {}

    private static final List<Channel> CHANNELS = List.of(Channel.values());

    private final int index;
    private final StreamSpec spec;
    private final Machine machine;
    private final Simulator simulator;
    private final Consumer<StreamRun> onEnd;
    private final StreamTally tally;
    private final Observer observer;
    private final Planner planner;
    private final LongUnaryOperator arrivals;
    private final Event takeUp;

    private long origin;
    private long arrivedAt;
    private long takenUpAt;
    private long endedAt;
    private @Nullable Launch running;

    StreamRun(Scenario scenario, int index, Machine machine, List<Observer> observers, Consumer<StreamRun> onEnd) {
        this.index = index;
        this.spec = scenario.streams().get(index);
        this.machine = machine;
        this.simulator = machine.simulator();
        this.onEnd = onEnd;
        this.tally = new StreamTally(spec);
        this.observer = observers.stream().reduce(tally, Observer::and);
        this.planner = new Planner(scenario, spec, random(scenario.seed(), "sizes"));
        this.arrivals = spec.arrivals().open(random(scenario.seed(), "arrivals"));
        this.takeUp = new Event(Phase.ADVANCE, index, this::takeUpRequest);
    }

    /** A source that depends on the seed, the stream's name and its purpose, and so on no other stream. */
    private Random random(long seed, String purpose) {
        long mixed = seed;
        for (char letter : (spec.name() + "/" + purpose).toCharArray()) {
            mixed = HashCommon.murmurHash3(HashCommon.murmurHash3(mixed) + letter);
        }
        return new Random(mixed);
    }

    StreamSpec spec() {
        return spec;
    }

    /** The streams that this one comes after have ended. */
    void begin() {
        origin = Math.max(simulator.now(), spec.startPicos());
        awaitRequest();
    }

    private void awaitRequest() {
        arrivedAt = origin + arrivals.applyAsLong(simulator.now() - origin);
        simulator.schedule(takeUp, Math.max(simulator.now(), arrivedAt));
    }

    private void takeUpRequest() {
        takenUpAt = simulator.now();
        planner.nextRequest();
        claimCores(0);
    }

    private void claimCores(int kernel) {
        Plan plan = planner.plan(kernel);
        long since = simulator.now();
        machine.arbiter()
                .claim(new CoreArbiter.Claim(
                        plan.engines(), spec.priority(), since, index, () -> launch(kernel, plan, since)));
    }

    private void launch(int kernel, Plan plan, long claimedAt) {
        Map<TensorUse, TensorView> views = machine.memory().bind(plan.kernel().operands(), plan::grid);
        Launch launch =
                new Launch(machine.chip(), machine.memory(), index, spec.coreIds(), views, tally::transferEnded);
        plan.kernel().program(launch);
        running = launch;

        long start = simulator.now();
        long launchTime = plan.kernel().launchPicos(machine.chip());
        new Execution(
                        simulator,
                        launch.processors(),
                        start + launchTime,
                        observer,
                        execution -> kernelEnded(
                                kernel,
                                new KernelRun(
                                        plan,
                                        launch,
                                        execution,
                                        start - claimedAt,
                                        launchTime,
                                        simulator.now() - start)))
                .begin();
    }

    private void kernelEnded(int kernel, KernelRun run) {
        long now = simulator.now();
        running = null;
        machine.arbiter().release(run.plan().engines());
        tally.kernelEnded(kernel, run);
        observer.executed(spec.kernels().get(kernel).name(), run.launch().processors(), now - run.time(), now);
        if (kernel + 1 < spec.kernels().size()) {
            claimCores(kernel + 1);
            return;
        }
        tally.requestEnded(arrivedAt, takenUpAt, now);
        if (tally.served() < spec.arrivals().count()) {
            awaitRequest();
        } else {
            endedAt = now;
            onEnd.accept(this);
        }
    }

    /** The bytes that the stream has moved so far, by channel. */
    double[] carried() {
        double[] bytes = new double[CHANNELS.size()];
        for (Channel channel : CHANNELS) {
            bytes[channel.ordinal()] = (double) tally.traffic().bytes(channel)
                    + (running == null ? 0 : machine.memory().carried(running.traffic(), channel));
        }
        return bytes;
    }

    long instructions() {
        return tally.instructions();
    }

    StreamResult result() {
        return tally.result(endedAt);
    }
}
