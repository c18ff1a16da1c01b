package aicsim.replay;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Simulator;
import aicsim.core.pipe.Observer;
import aicsim.hardware.memory.Channel;
import aicsim.result.Sampling;
import aicsim.scenario.StreamSpec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Simulates the steps in some {@link Stretches} of a run, learns each kernel's {@link Pace} from them, and projects the
 * steps in between. Either way a step waits for its cores, and is {@link Company} for the others. Of those that it
 * simulates, {@link LargeKernels} leave rounds out.
 */
final class SampledExecutor implements Executor {
    /** A stream with fewer requests would end before it had paid for its checks. While one runs, nothing is learned. */
    private static final int FEWEST_REQUESTS = 2 * StreamCheck.ROUNDS * StreamCheck.CHECKS_BEFORE_TRUST;

    /** Each has a pace in memory. */
    private static final int MOST_KERNELS = 1024;

    /** Kept by all paces together, and by one. An example holds the accounts of all its units. */
    private static final int EXAMPLES = 2048;

    private static final int EXAMPLES_OF_A_KERNEL = 32;

    /** What is known of a stream. One that is not worth sampling has no paces. */
    private static final class Lane {
        final List<Solos> solos = new ArrayList<>();
        final List<Pace> paces = new ArrayList<>();
        final double[] projectedBytes = new double[Channel.values().length];

        @Nullable
        ProjectedStep projected;

        /** Whether its latest step was observed, and so left L2 as the next expects it. */
        boolean isWarm;
    }

    private final Simulator simulator;
    private final DetailedExecutor detailed;
    private final LargeKernels largeKernels;
    private final Observer observer;
    private final Observer limit;
    private final Company company;
    private final Stretches stretches;
    private final List<Lane> lanes = new ArrayList<>();
    private final List<StreamCheck> checks = new ArrayList<>();
    private final BitSet briefAndLive = new BitSet();

    /** Steps under way that an observed one does not feel, or has no account of; and how many there have been. */
    private int strangers;

    private long strangersSoFar;
    private long projectedSteps;
    private long observedSteps;
    private long stepsBesideBrief;
    private long stepsThatFilledL2;
    private long soloInstructions;

    /**
     * @param sensitivity how many times an error in the kernels' times shows in a latency, as far as is known yet
     * @param observer is told of projected steps
     * @param limit watches what is simulated beside the run
     */
    SampledExecutor(
            Simulator simulator,
            DetailedExecutor detailed,
            List<StreamSpec> streams,
            DoubleSupplier sensitivity,
            Observer observer,
            Observer limit) {
        this.simulator = simulator;
        this.detailed = detailed;
        this.largeKernels = new LargeKernels(streams);
        this.observer = observer;
        this.limit = limit;
        int kernels =
                streams.stream().mapToInt(stream -> stream.kernels().size()).sum();
        this.company = new Company(kernels);
        int number = 0;
        for (StreamSpec stream : streams) {
            Lane lane = new Lane();
            boolean pays = stream.arrivals().count() >= FEWEST_REQUESTS && kernels <= MOST_KERNELS;
            while (pays && lane.paces.size() < stream.kernels().size()) {
                lane.solos.add(new Solos(this::solo));
                lane.paces.add(
                        new Pace(number++, company.features(), Math.min(EXAMPLES_OF_A_KERNEL, EXAMPLES / kernels)));
            }
            lanes.add(lane);
            checks.add(new StreamCheck(lane.paces));
        }
        this.stretches = new Stretches(checks, sensitivity);
    }

    @Override
    public void execute(Step step, LatencyRecorder latencies, Consumer<StepOutcome> onEnd) {
        stretches.setLive(step.stream(), true, simulator.now());
        briefAndLive.set(step.stream(), lanes.get(step.stream()).paces.isEmpty());
        detailed.withCores(step, onEnd, (grant, ended) -> begin(step, grant, latencies, ended));
    }

    @Override
    public void streamEnded(int stream) {
        stretches.setLive(stream, false, simulator.now());
        briefAndLive.clear(stream);
        largeKernels.streamEnded(stream);
    }

    @Override
    public double carried(int stream, Channel channel) {
        Lane lane = lanes.get(stream);
        return detailed.carried(stream, channel)
                + lane.projectedBytes[channel.ordinal()]
                + (lane.projected == null ? 0 : lane.projected.carried(channel));
    }

    @Override
    public long eventsAside() {
        return largeKernels.eventsFired();
    }

    /** How the run went, given its instructions and those of them that were simulated. */
    Sampling summary(long instructions, long simulated) {
        return largeKernels.addTo(acrossRequests(instructions, simulated));
    }

    private Sampling acrossRequests(long instructions, long simulated) {
        double share = Math.min(1, (double) (simulated + soloInstructions) / (double) Math.max(1, instructions));
        if (projectedSteps == 0) {
            return new Sampling(share, Optional.empty(), "no request was projected: " + obstacle());
        }
        return new Sampling(
                share,
                checks.stream().map(StreamCheck::error).max(Double::compare),
                projectedSteps + " executions of kernels were projected, in " + stretches.gaps()
                        + (stretches.gaps() == 1 ? " gap" : " gaps"));
    }

    private String obstacle() {
        if (stepsBesideBrief >= observedSteps) {
            return "that takes at least " + FEWEST_REQUESTS + " in each stream, and at most " + MOST_KERNELS
                    + " kernels in all";
        }
        if (2 * stepsThatFilledL2 > observedSteps) {
            return "L2 was still filling, and kernels get slower once it has to write back";
        }
        return IntStream.range(0, lanes.size())
                        .allMatch(i ->
                                lanes.get(i).paces.isEmpty() || checks.get(i).isSound())
                ? "the kernels' times vary too much for so few requests at this load"
                : "a stream ended before it had passed its checks";
    }

    private void begin(Step step, Grant grant, LatencyRecorder latencies, Consumer<StepOutcome> onEnd) {
        Lane lane = lanes.get(step.stream());
        if (!briefAndLive.isEmpty()) {
            stepsBesideBrief++;
            largeKernels.run(detailed.prepare(step, grant, latencies), asStranger(lane, onEnd));
            return;
        }
        Solo solo = lane.solos.get(step.kernel()).of(step);
        Pace pace = lane.paces.get(step.kernel());
        long now = simulator.now();
        if (stretches.projects(step.stream(), now, now + grant.launchPicos() + (long) pace.usualPicos(solo))) {
            lane.projected = new ProjectedStep(
                    simulator,
                    company,
                    step,
                    solo,
                    pace,
                    grant,
                    asStranger(lane, account(step).andThen(onEnd)));
        } else {
            Consumer<StepOutcome> observed = observe(step, grant, solo, pace).andThen(onEnd);
            largeKernels.run(detailed.prepare(step, grant, latencies), observed);
        }
    }

    /** Gives what is to be done when a projected step ends. */
    private Consumer<StepOutcome> account(Step step) {
        Lane lane = lanes.get(step.stream());
        return outcome -> {
            projectedSteps++;
            lane.projected = null;
            for (Channel channel : Channel.values()) {
                lane.projectedBytes[channel.ordinal()] +=
                        (double) outcome.traffic().bytes(channel);
            }
            observer.projected(step.name(), step.stream(), simulator.now() - outcome.picos(), simulator.now());
        };
    }

    /**
     * Starts to watch a simulated step, and gives what is to be done when it ends. It teaches nothing if it met a
     * stranger, or took room in L2 that was free: until L2 is full nothing is written back, so kernels are too fast.
     */
    private Consumer<StepOutcome> observe(Step step, Grant grant, Solo solo, Pace pace) {
        Lane lane = lanes.get(step.stream());
        boolean beganClean = strangers == 0 && lane.isWarm;
        long strangersBefore = strangersSoFar;
        long roomBefore = detailed.untouchedL2(step.stream());
        Exposure exposure = new Exposure(company, solo, pace);
        Event launched = new Event(Phase.DELIVER, step.stream(), () -> company.join(exposure, simulator.now()));
        simulator.schedule(launched, simulator.now() + grant.launchPicos());
        lane.isWarm = true;
        observedSteps++;
        return outcome -> {
            double[] exposurePicos = exposure.close(simulator.now());
            company.leave(exposure, simulator.now());
            StreamCheck check = checks.get(step.stream());
            if (detailed.untouchedL2(step.stream()) < roomBefore) {
                stepsThatFilledL2++;
            } else if (beganClean
                    && strangersSoFar == strangersBefore
                    && check.observe(step.kernel(), solo, exposurePicos, outcome)) {
                stretches.checked(step.stream(), check.check(), simulator.now());
            }
        };
    }

    private Consumer<StepOutcome> asStranger(Lane lane, Consumer<StepOutcome> onEnd) {
        strangers++;
        strangersSoFar++;
        lane.isWarm = false;
        return outcome -> {
            strangers--;
            onEnd.accept(outcome);
        };
    }

    /** Simulates the step on an empty chip, outside this run's time. */
    private Solo solo(Step step) {
        Simulator aside = new Simulator();
        DetailedExecutor empty = detailed.alone(step.stream(), aside, limit);
        Step only = new Step(0, 0, step.name(), step.plan(), step.cores(), 0);
        Grant grant = Grant.of(only, detailed.chip(), step.cores().ids(), 0);
        List<StepOutcome> outcomes = new ArrayList<>();
        LargeKernels.ofOneStep().run(empty.prepare(only, grant, (measure, picos) -> {}), outcomes::add);
        aside.run();
        StepOutcome alone = outcomes.get(0);
        soloInstructions += alone.simulated();
        return Solo.of(detailed.chip(), step.plan(), alone);
    }
}
