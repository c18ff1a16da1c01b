package aicsim.replay;

import aicsim.input.Names;
import aicsim.result.StreamResult;
import aicsim.scenario.Address;
import aicsim.scenario.Scenario;
import aicsim.scenario.StreamSpec;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;
import java.util.Random;
import java.util.function.LongUnaryOperator;

/** A scenario's stream as a workload: it sleeps until a request has arrived, then gives a step for each kernel
 * once those that it is tied to have ended. */
final class StreamWorkload implements Workload {
    private static final int NO_REQUEST = -1;

    private final Scenario scenario;
    private final int index;
    private final StreamSpec spec;
    private final StreamTally tally;
    private final Planner planner;
    private final LongUnaryOperator arrivals;

    /** The position of the kernel that runs, or is the next to. */
    private int kernel = NO_REQUEST;

    /** How many of that kernel's ties it has waited for, since when, and for how long in all. */
    private int tiesMet;

    private long readyAt;
    private long tiedPicos;

    /** Arrivals are counted from this time. */
    private long origin;

    private long arrivedAt;
    private long takenUpAt;

    StreamWorkload(Scenario scenario, int index) {
        this.scenario = scenario;
        this.index = index;
        this.spec = scenario.streams().get(index);
        this.tally = new StreamTally(spec, scenario.chip().under(scenario.timing()));
        this.planner = new Planner(scenario, spec, random(scenario.seed(), "sizes"));
        this.arrivals = spec.arrivals().open(random(scenario.seed(), "arrivals"));
    }

    /** A source that depends on the seed, the stream's name and its purpose, and so on no other stream. */
    private Random random(long seed, String purpose) {
        long mixed = seed;
        for (char letter : (Names.composed(spec.name()) + "/" + purpose).toCharArray()) {
            mixed = HashCommon.murmurHash3(HashCommon.murmurHash3(mixed) + letter);
        }
        return new Random(mixed);
    }

    @Override
    public Next next(long now) {
        if (kernel == NO_REQUEST) {
            return tally.served() < spec.arrivals().count() ? awaitRequest(now) : new Done();
        }
        if (kernel == 0 && tiesMet == 0) {
            takenUpAt = now;
            planner.nextRequest();
        }
        readyAt = tiesMet == 0 ? now : readyAt;
        List<Address> ties = scenario.ties().of(spec.kernels().get(kernel));
        if (tiesMet < ties.size()) {
            return await(ties.get(tiesMet++));
        }
        tiesMet = 0;
        tiedPicos = now - readyAt;
        return new Step(
                index, kernel, spec.kernels().get(kernel).name(), planner.plan(kernel), spec.cores(), spec.priority());
    }

    private Await await(Address tie) {
        long kernels = scenario.streams().get(tie.stream()).kernels().size();
        return new Await(tie.stream(), tally.served() * kernels + tie.kernel() + 1);
    }

    private Sleep awaitRequest(long now) {
        if (tally.served() == 0) {
            origin = Math.max(now, spec.startPicos());
        }
        arrivedAt = origin + arrivals.applyAsLong(now - origin);
        kernel = 0;
        return new Sleep(Math.max(now, arrivedAt));
    }

    @Override
    public void stepEnded(Step step, StepOutcome outcome, long now) {
        tally.kernelEnded(kernel, step.plan(), tiedPicos, outcome);
        if (++kernel == spec.kernels().size()) {
            tally.requestEnded(arrivedAt, takenUpAt, now);
            kernel = NO_REQUEST;
        }
    }

    @Override
    public LatencyRecorder latencies() {
        return tally;
    }

    /** How many times an error in the kernels' times has shown in the latencies so far. */
    double sensitivity() {
        return tally.sensitivity();
    }

    long simulated() {
        return tally.simulated();
    }

    long instructions() {
        return tally.instructions();
    }

    StreamResult result() {
        return tally.result();
    }
}
