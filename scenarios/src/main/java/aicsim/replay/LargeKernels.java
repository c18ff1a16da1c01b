package aicsim.replay;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Simulator;
import aicsim.hardware.aicore.Causes;
import aicsim.hardware.aicore.Launch;
import aicsim.replay.skip.ThinnedRun;
import aicsim.result.Sampling;
import aicsim.scenario.StreamSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Runs the simulated steps of a sampled run, leaving rounds out of those that may, and sums up how that went. */
final class LargeKernels {
    /** A smaller kernel is simulated in a few hundredths of a second, and has no room for a gap. */
    static final double FEWEST_INSTRUCTIONS = 300_000;

    private enum Obstacle {
        COMPANY("that another stream could run beside"),
        NO_ROUNDS("with no loop whose rounds can be left out"),
        UNSETTLED("whose rate did not settle"),
        FEW_ROUNDS("with too few rounds");

        private final String text;

        Obstacle(String text) {
            this.text = text;
        }
    }

    private final List<StreamSpec> streams;
    private final Set<String> ended = new HashSet<>();
    private final Map<String, Set<String>> predecessors = new HashMap<>();
    private final Map<Obstacle, Long> inDetail = new TreeMap<>();
    private long thinned;
    private long gaps;
    private long events;
    private double gapPicos;
    private double missedPicos;

    LargeKernels(List<StreamSpec> streams) {
        this.streams = streams;
    }

    /** For a step on an empty chip, outside any run. */
    static LargeKernels ofOneStep() {
        return new LargeKernels(List.of());
    }

    void streamEnded(int stream) {
        ended.add(streams.get(stream).name());
    }

    void run(SimulatedStep simulated, Consumer<StepOutcome> onEnd) {
        if (!suits(simulated.step)) {
            simulated.run(onEnd);
            return;
        }
        ThinnedRun run = new ThinnedRun(
                simulated.step.name(),
                simulated.chip,
                simulated.tenant.memory,
                simulated::launch,
                simulated.step.plan().kernel().instructionEstimate(),
                simulated.simulator.now(),
                simulated.observer);
        if (run.hasRounds()) {
            runAhead(run, simulated, onEnd);
        } else {
            simulated.run(onEnd);
        }
        add(run);
    }

    /** The kernel runs at once on its own clock. The run's clock has only one event, at its end. */
    private static void runAhead(ThinnedRun run, SimulatedStep simulated, Consumer<StepOutcome> onEnd) {
        Simulator simulator = simulated.simulator;
        Launch launch = run.launch();
        run.run(simulated.grant.launchPicos(), simulated.path.map(finder -> new Causes(0)));
        StepOutcome outcome = ExecutionAccounts.close(run, simulated.grant);
        simulated.tenant.stepBegan(channel -> run.curve().carried(simulator.now(), channel));
        simulator.schedule(
                new Event(Phase.ADVANCE, launch.processors().get(0).id(), () -> simulated.end(launch, outcome, onEnd)),
                simulator.now() + run.picos());
    }

    /** Whether the step is large, and sure to have the chip to itself until it ends. */
    private boolean suits(Step step) {
        if (step.plan().kernel().instructionEstimate() < FEWEST_INSTRUCTIONS) {
            return false;
        }
        boolean isAlone = streams.stream()
                .allMatch(other -> staysAway(other, streams.get(step.stream()).name()));
        if (!isAlone) {
            inDetail.merge(Obstacle.COMPANY, 1L, Long::sum);
        }
        return isAlone;
    }

    private boolean staysAway(StreamSpec other, String from) {
        return other.name().equals(from)
                || ended.contains(other.name())
                || predecessors(other).contains(from);
    }

    private Set<String> predecessors(StreamSpec stream) {
        Set<String> all = predecessors.get(stream.name());
        if (all == null) {
            all = new HashSet<>(stream.after());
            for (StreamSpec other : streams) {
                if (stream.after().contains(other.name())) {
                    all.addAll(predecessors(other));
                }
            }
            predecessors.put(stream.name(), all);
        }
        return all;
    }

    /** Takes note of a run that is over, or that had no rounds and never began. */
    private void add(ThinnedRun run) {
        events += run.eventsFired();
        if (run.gaps() > 0) {
            thinned++;
            gaps += run.gaps();
            gapPicos += (double) run.gapPicos();
            missedPicos += run.checkError() * (double) run.gapPicos();
        } else if (run.hasRounds()) {
            inDetail.merge(run.isUnsettled() ? Obstacle.UNSETTLED : Obstacle.FEW_ROUNDS, 1L, Long::sum);
        } else {
            inDetail.merge(Obstacle.NO_ROUNDS, 1L, Long::sum);
        }
    }

    /** Those on the kernels' own clocks. */
    long eventsFired() {
        return events;
    }

    /** Adds what happened inside kernels to what happened across requests. The error is the larger of the two. */
    Sampling addTo(Sampling across) {
        List<String> parts = new ArrayList<>();
        Optional<Double> error = across.checkError();
        if (thinned > 0) {
            parts.add("rounds of " + count(thinned, "large kernel") + " were projected, in " + count(gaps, "gap"));
            error = Optional.of(Math.max(error.orElse(0.0), missedPicos / Math.max(1, gapPicos)));
        }
        inDetail.forEach((obstacle, kernels) ->
                parts.add(count(kernels, "large kernel") + " " + obstacle.text + " ran in detail"));
        if (streams.stream().anyMatch(stream -> stream.arrivals().count() > 1)) {
            parts.add(across.reason());
        } else if (parts.isEmpty()) {
            parts.add("no kernel is large enough to leave rounds out");
        }
        return new Sampling(across.simulatedShare(), error, String.join("; ", parts));
    }

    private static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
