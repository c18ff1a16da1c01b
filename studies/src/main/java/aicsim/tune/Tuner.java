package aicsim.tune;

import aicsim.input.Names;
import aicsim.kernel.matmul.Matmul;
import aicsim.kernel.matmul.MatmulOp;
import aicsim.scenario.Address;
import aicsim.scenario.KernelSpec;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.scenario.StreamSpec;
import aicsim.scenario.Tweak;
import aicsim.scenario.Tweaks;
import aicsim.study.Parallel;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Finds the best ways to write one kernel of a scenario. It searches on an idle chip first, where a trial is cheap, and
 * then goes on from the best of those with the rest of the scenario running.
 *
 * @param onSimulated is told of each finished simulation, on any thread
 */
public record Tuner(Parallel parallel, Runnable onSimulated) {
    /** A few seconds of simulation. */
    private static final double USUAL_BUDGET = 2e7;
    /** A kernel that is too large for that still gets about this many simulations. */
    private static final int LEAST_SIMULATIONS = 40;
    /** And a scenario this many replays. */
    private static final int LEAST_REPLAYS = 10;
    /** So many of the best on an idle chip are the first to be replayed. */
    private static final int HINTS = 3;

    /** The outcome of one search. */
    private record Found(List<Trial> best, int simulated, int skipped, Optional<CutCoverage> cuts) {
        static final Found NOTHING = new Found(List.of(), 0, 0, Optional.empty());
    }

    /**
     * Tunes one kernel of a scenario.
     *
     * @param overrides with which the scenario was read; a key of the kernel among them is held fixed
     * @param name as a {@code --set} would address the kernel; needless if there is only one
     */
    public Tuning tune(Scenario scenario, Overrides overrides, Optional<String> name) {
        Address address = scenario.ofKernels("tune").scopes().oneKernel(name);
        StreamSpec stream = scenario.streams().get(address.stream());
        KernelSpec spec = scenario.kernel(address);
        if (spec.largest().knobs().isEmpty()) {
            throw stream.keys()
                    .place()
                    .error(Names.quote(spec.name()) + " has no key that tune may change; see docs/tune.md");
        }
        Set<String> held = new HashSet<>(overrides.keysSetOn(scenario.scopes(), address));
        // How an operand is stored is not up to the kernel that reads it.
        held.add(MatmulOp.FORMAT_B.name());
        Tweaks tweaks = new Tweaks(scenario, address, held);
        Testbed testbed = new Testbed(scenario, address, tweaks, onSimulated);
        Trial given = testbed.given();

        if (scenario.scopes().allKernels().size() == 1 && stream.arrivals().count() == 1 && !spec.isDrawn()) {
            Found found = searchAlone(scenario, tweaks, testbed, given, USUAL_BUDGET);
            return new Tuning(scenario, address, given, found.best, found.simulated, 0, found.skipped, found.cuts);
        }
        // The largest size of a drawn kernel is no guide to the others.
        Found alone = spec.isDrawn()
                ? Found.NOTHING
                : searchAlone(scenario, tweaks, testbed, testbed.alone(given.kernel(), List.of()), USUAL_BUDGET / 4);
        double budget = budget(scenario, USUAL_BUDGET / 2, LEAST_REPLAYS * testbed.costInPlace(given.kernel()));
        Found found = turnKnobs(
                new KnobSearch(tweaks, testbed::inPlace, testbed::costInPlace, parallel, budget), given, alone.best);
        return new Tuning(
                scenario,
                address,
                given,
                found.best,
                alone.simulated + found.simulated,
                found.simulated,
                found.skipped,
                alone.cuts);
    }

    private Found searchAlone(Scenario scenario, Tweaks tweaks, Testbed testbed, Trial given, double usualBudget) {
        double budget = budget(scenario, usualBudget, LEAST_SIMULATIONS * Testbed.cost(given.kernel()));
        if (!(given.kernel() instanceof Matmul)) {
            Function<Tweak, Trial> alone = tweak -> testbed.alone(tweak.kernel(), tweak.set());
            return turnKnobs(new KnobSearch(tweaks, alone, Testbed::cost, parallel, budget), given, List.of());
        }
        Ranking ranking = new Ranking();
        SearchSpace space = SearchSpace.of(scenario, tweaks);
        CutCoverage cuts = new BranchAndBound(
                        space, kernel -> testbed.alone(kernel, List.of()), parallel, budget, ranking)
                .run(given);
        // To find the fewest settings takes many plans, so only the winners get theirs.
        List<Trial> best = ranking.best().stream()
                .map(trial -> trial.withSet(tweaks.with(Tweaks.choicesOf(trial.kernel()))
                        .orElseThrow()
                        .set()))
                .toList();
        return new Found(best, ranking.size(), 0, Optional.of(cuts));
    }

    private static Found turnKnobs(KnobSearch search, Trial given, List<Trial> hints) {
        Ranking ranking = search.run(
                given,
                hints.stream()
                        .limit(HINTS)
                        .map(hint -> new Tweak(hint.kernel(), hint.set()))
                        .toList());
        return new Found(ranking.best(), search.simulated(), search.skipped(), Optional.empty());
    }

    private static double budget(Scenario scenario, double usual, double least) {
        return Math.min(scenario.maxInstructions(), Math.max(usual, least));
    }
}
