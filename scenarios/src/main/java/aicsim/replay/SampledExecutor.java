package aicsim.replay;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Simulator;
import aicsim.core.pipe.Observer;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.Traffic;
import aicsim.result.Sampling;
import aicsim.scenario.StreamSpec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;

/**
 * Simulates steps in {@link Stretches} of the run, learns each kernel's {@link Pace} from them, and projects the steps in
 * between as a few events each. Either way a step waits for its cores, and is {@link Company} for the others.
 */
final class SampledExecutor implements Executor {
    /** A stream with fewer requests would end before it was trusted. While one runs, nothing is learned. */
    static final int FEWEST_REQUESTS = 2 * StreamCheck.ROUNDS * StreamCheck.CHECKS_BEFORE_TRUST;

    /** Each has a pace in memory. */
    static final int MOST_KERNELS = 1024;

    /** The examples that all kernels keep together; each has the accounts of all its units. */
    private static final int EXAMPLES = 2048;

    private static final int EXAMPLES_OF_A_KERNEL = 32;

    /** One kernel of one stream. */
    private static final class Entry {
        final int number;
        final Solos solos;
        final Pace pace;

        Entry(int number, Solos solos, Pace pace) {
            this.number = number;
            this.solos = solos;
            this.pace = pace;
        }
    }

    private final Simulator simulator;
    private final DetailedExecutor detailed;
    private final Company company;
    private final Stretches stretches;
    private final List<List<Entry>> entries = new ArrayList<>();
    private final List<StreamCheck> checks = new ArrayList<>();
    private final BitSet brief = new BitSet();
    private final BitSet liveBrief = new BitSet();
    private final double[][] projectedBytes;
    private final Observer observer;

    /** The streams whose latest step was simulated as a member of the company. */
    private final BitSet warm = new BitSet();

    /** Steps under way that a simulated member cannot feel, or cannot account for; and how many there have been. */
    private int strangers;

    private long strangersSoFar;
    private long projectedSteps;
    private long simulatedSteps;
    private long stepsWhileFilling;
    private long soloInstructions;

    /** @param sensitivity how many times an error in the kernels' times shows in a latency, as far as is known yet */
    SampledExecutor(
            Simulator simulator,
            DetailedExecutor detailed,
            List<StreamSpec> streams,
            DoubleSupplier sensitivity,
            Observer observer) {
        this.simulator = simulator;
        this.detailed = detailed;
        this.observer = observer;
        int kernels =
                streams.stream().mapToInt(stream -> stream.kernels().size()).sum();
        this.company = new Company(kernels);
        int number = 0;
        for (StreamSpec stream : streams) {
            boolean isBrief = stream.arrivals().count() < FEWEST_REQUESTS || kernels > MOST_KERNELS;
            List<Entry> own = new ArrayList<>();
            while (!isBrief && own.size() < stream.kernels().size()) {
                Pace pace = new Pace(company.features(), Math.min(EXAMPLES_OF_A_KERNEL, EXAMPLES / kernels));
                own.add(new Entry(number++, new Solos(this::solo), pace));
            }
            brief.set(entries.size(), isBrief);
            entries.add(own);
            checks.add(new StreamCheck(own.stream().map(entry -> entry.pace).toList()));
        }
        this.stretches = new Stretches(checks, sensitivity);
        this.projectedBytes = new double[streams.size()][Channel.values().length];
    }

    @Override
    public void execute(Step step, LatencyRecorder latencies, Consumer<StepOutcome> onEnd) {
        stretches.setLive(step.stream(), true, simulator.now());
        if (brief.get(step.stream())) {
            liveBrief.set(step.stream());
        }
        detailed.withCores(step, onEnd, (coreWaitPicos, ended) -> begin(step, coreWaitPicos, latencies, ended));
    }

    @Override
    public void streamEnded(int stream) {
        stretches.setLive(stream, false, simulator.now());
        liveBrief.clear(stream);
    }

    @Override
    public double carried(int stream, Channel channel) {
        return detailed.carried(stream, channel) + projectedBytes[stream][channel.ordinal()];
    }

    private void begin(Step step, long coreWaitPicos, LatencyRecorder latencies, Consumer<StepOutcome> onEnd) {
        if (!liveBrief.isEmpty()) {
            detailed.launch(step, coreWaitPicos, latencies, asStranger(step, onEnd));
            return;
        }
        Entry entry = entries.get(step.stream()).get(step.kernel());
        Solo solo = entry.solos.of(step);
        long launchPicos = detailed.launchPicos(step);
        long now = simulator.now();
        if (stretches.projects(step.stream(), now, now + launchPicos + (long) entry.pace.usualPicos(solo))) {
            projectedSteps++;
            Projected projected = new Projected(step, entry, solo, coreWaitPicos, launchPicos, asStranger(step, onEnd));
            simulator.schedule(projected.due, now + launchPicos);
        } else {
            simulatedSteps++;
            Simulated simulated = new Simulated(step, entry, solo);
            simulator.schedule(
                    new Event(Phase.DELIVER, rankOf(step), () -> company.join(simulated, simulator.now())),
                    now + launchPicos);
            detailed.launch(step, coreWaitPicos, latencies, outcome -> {
                simulated.end(outcome);
                onEnd.accept(outcome);
            });
        }
    }

    private static long rankOf(Step step) {
        return step.stream();
    }

    private Consumer<StepOutcome> asStranger(Step step, Consumer<StepOutcome> onEnd) {
        strangers++;
        strangersSoFar++;
        warm.clear(step.stream());
        return outcome -> {
            strangers--;
            onEnd.accept(outcome);
        };
    }

    private Solo solo(Step step) {
        StepOutcome alone = detailed.alone(step);
        soloInstructions += alone.simulated();
        return Solo.of(detailed.chip(), step.plan(), alone);
    }

    /** A step in the engine. It keeps account of its company. */
    private final class Simulated extends Company.Member {
        private final Step step;
        private final double[] exposurePicos = new double[company.features()];
        private final double[] features = new double[company.features()];
        private final boolean beganClean;
        private final long strangersBefore = strangersSoFar;
        private final long roomBefore;
        private long since;

        Simulated(Step step, Entry entry, Solo solo) {
            super(entry.number, solo, entry.solos.firstWork());
            this.step = step;
            this.beganClean = strangers == 0 && warm.get(step.stream());
            this.roomBefore = detailed.untouchedL2(step.stream());
            warm.set(step.stream());
        }

        @Override
        void meet(double[] next, long now) {
            for (int i = 0; i < features.length; i++) {
                exposurePicos[i] += features[i] * (double) (now - since);
                features[i] = next[i];
            }
            since = now;
        }

        /** Until L2 is full nothing is written back, so kernels are faster than they will be. */
        void end(StepOutcome outcome) {
            meet(features, simulator.now());
            exposurePicos[Company.ALWAYS] = Math.max(1, exposurePicos[Company.ALWAYS]);
            company.leave(this, simulator.now());
            if (detailed.untouchedL2(step.stream()) < roomBefore) {
                stepsWhileFilling++;
            } else if (beganClean && strangersSoFar == strangersBefore) {
                StreamCheck.Verdict verdict =
                        checks.get(step.stream()).observe(step.kernel(), solo, exposurePicos, outcome);
                if (verdict != StreamCheck.Verdict.NOT_DUE) {
                    stretches.checked(step.stream(), verdict == StreamCheck.Verdict.PASSED, simulator.now());
                }
            }
        }
    }

    /** A step that does its work at the rate that its pace gives for its company. */
    private final class Projected extends Company.Member {
        final Event due;
        private final Step step;
        private final Pace pace;
        private final long coreWaitPicos;
        private final long launchPicos;
        private final long start = simulator.now();
        private final Consumer<StepOutcome> onEnd;
        private boolean isLaunched;
        private double workLeft;
        private double rate;
        private long since;

        Projected(
                Step step, Entry entry, Solo solo, long coreWaitPicos, long launchPicos, Consumer<StepOutcome> onEnd) {
            super(entry.number, solo, entry.solos.firstWork());
            this.step = step;
            this.pace = entry.pace;
            this.coreWaitPicos = coreWaitPicos;
            this.launchPicos = launchPicos;
            this.onEnd = onEnd;
            this.due = new Event(Phase.ADVANCE, rankOf(step), this::advance);
        }

        @Override
        void meet(double[] features, long now) {
            workLeft -= rate * (double) (now - since);
            rate = pace.rate(features);
            since = now;
            simulator.schedule(due, now + Math.round(Math.max(0, workLeft) / rate));
        }

        private void advance() {
            long now = simulator.now();
            if (!isLaunched) {
                isLaunched = true;
                workLeft = pace.dealWork(solo, company.isEmpty());
                company.join(this, now);
                return;
            }
            company.leave(this, now);
            Pace.Example example = pace.exampleFor(solo, now - start);
            double stretch = (double) (now - start)
                    / (double) Math.max(1, example.outcome().picos());
            Traffic.Snapshot traffic = example.outcome()
                    .traffic()
                    .scaled(solo.bytes() / example.solo().bytes(), stretch);
            for (Channel channel : Channel.values()) {
                projectedBytes[step.stream()][channel.ordinal()] += (double) traffic.bytes(channel);
            }
            observer.projected(step.name(), step.stream(), start, now);
            onEnd.accept(new StepOutcome(
                    coreWaitPicos,
                    launchPicos,
                    now - start,
                    solo.instructions(),
                    0,
                    Math.round(solo.macsPerFlop() * step.plan().cubeFlops()),
                    stretch,
                    example.outcome().pipes(),
                    example.outcome().units(),
                    traffic));
        }
    }

    /** How the run went, given its instructions and those of them that were simulated. */
    Sampling summary(long instructions, long simulated) {
        double share = Math.min(1, (double) (simulated + soloInstructions) / (double) Math.max(1, instructions));
        if (projectedSteps == 0) {
            return new Sampling(share, Optional.empty(), "every request was simulated: " + obstacle());
        }
        return new Sampling(
                share,
                checks.stream().map(StreamCheck::error).max(Double::compare),
                projectedSteps + " kernels were projected, in " + stretches.gaps() + " gaps");
    }

    private String obstacle() {
        if (!brief.isEmpty()) {
            return "sampling needs at least " + FEWEST_REQUESTS + " in each stream that runs, and at most "
                    + MOST_KERNELS + " kernels in all";
        }
        if (2 * stepsWhileFilling > simulatedSteps) {
            return "L2 was still filling, and kernels are slower once it has to write back";
        }
        return checks.stream().allMatch(StreamCheck::isSound)
                ? "the kernels' times vary too much to give a latency at this load from fewer"
                : "some stream did not pass enough checks before it ended";
    }
}
