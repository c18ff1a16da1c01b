package aicsim.tune;

import aicsim.core.HorizonException;
import aicsim.core.pipe.DeadlockException;
import aicsim.input.InputException;
import aicsim.kernel.Kernel;
import aicsim.kernel.Knob;
import aicsim.scenario.Tweak;
import aicsim.scenario.Tweaks;
import aicsim.study.Parallel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Local search for any op. It turns one {@link Knob} after another of the best trial so far, and ends when every knob
 * of every trial in the ranking has been turned. Trials run in waves of a fixed size, so the outcome does not depend on
 * the threads.
 */
final class KnobSearch {
    /** A longer wave would keep more threads busy, and build less on what has been found. */
    private static final int WAVE = 6;
    /** A change that moves the latency by less than this share of the kernel's time is not worth a row. */
    private static final double NEGLIGIBLE = 0.002;

    private final Tweaks tweaks;
    private final Function<Tweak, Trial> simulate;
    private final ToDoubleFunction<Kernel> cost;
    private final Parallel parallel;
    private final Ranking ranking = new Ranking();
    private final Set<Map<String, String>> seen = new HashSet<>();
    /** By the settings of each trial, the keys of its knobs that have been turned. */
    private final Map<List<String>, Set<String>> turned = new HashMap<>();

    private final List<Tweak> wave = new ArrayList<>();
    private double budget;
    private int nextKnob;
    private int simulated = 1;
    private int skipped;

    KnobSearch(
            Tweaks tweaks,
            Function<Tweak, Trial> simulate,
            ToDoubleFunction<Kernel> cost,
            Parallel parallel,
            double budget) {
        this.tweaks = tweaks;
        this.simulate = simulate;
        this.cost = cost;
        this.parallel = parallel;
        this.budget = budget;
    }

    /** The hints are tried first. */
    Ranking run(Trial start, List<Tweak> hints) {
        ranking.add(start);
        seen.add(Tweaks.choicesOf(start.kernel()));
        hints.forEach(this::enqueue);
        do {
            parallel.map(wave.iterator(), this::attempt, trial -> trial.ifPresent(this::rank));
            wave.clear();
            ranking.best().forEach(this::turnKnobs);
        } while (!wave.isEmpty());
        return ranking;
    }

    /** How many trials ran, the start included. */
    int simulated() {
        return simulated;
    }

    /** How many tweaks the budget left out. */
    int skipped() {
        return skipped;
    }

    /** Fills the wave. A new leader goes on with the knob after the last one's, so that each knob gets its turn. */
    private void turnKnobs(Trial trial) {
        List<Knob> knobs = trial.kernel().knobs();
        Set<String> done = turned.computeIfAbsent(trial.set(), unseen -> new HashSet<>());
        for (int i = 0; i < knobs.size() && wave.size() < WAVE; i++) {
            nextKnob %= knobs.size();
            Knob knob = knobs.get(nextKnob++);
            if (done.add(knob.key())) {
                tweaks.turn(trial.kernel(), knob).forEach(this::enqueue);
            }
        }
    }

    private void enqueue(Tweak tweak) {
        if (!seen.add(Tweaks.choicesOf(tweak.kernel()))) {
            return;
        }
        double work = cost.applyAsDouble(tweak.kernel());
        if (work > budget) {
            skipped++;
        } else {
            budget -= work;
            wave.add(tweak);
        }
    }

    private void rank(Trial trial) {
        simulated++;
        if (ranking.best().stream().noneMatch(other -> standsFor(other, trial))) {
            ranking.removeIf(other -> other.set().size() > trial.set().size() && standsFor(trial, other));
            ranking.add(trial);
        }
    }

    /** Whether one trial takes as long as another, with no more settings. */
    private static boolean standsFor(Trial one, Trial other) {
        return one.set().size() <= other.set().size()
                && Math.abs(one.latencyUs() - other.latencyUs()) < NEGLIGIBLE * one.timeUs();
    }

    /** Some faults show only in the whole scenario, or as it runs. */
    private Optional<Trial> attempt(Tweak tweak) {
        try {
            return Optional.of(simulate.apply(tweak));
        } catch (InputException | DeadlockException | HorizonException fault) {
            return Optional.empty();
        }
    }
}
