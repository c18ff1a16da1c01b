package aicsim.tune;

import aicsim.kernel.matmul.Matmul;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.scenario.Scenario;
import aicsim.study.Parallel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Branch and bound within a budget of simulated instructions. Tilings run in waves, and what is pruned changes only
 * between two waves, so the outcome does not depend on the threads.
 */
final class BranchAndBound {
    private static final int WAVE = 32;

    /** The share of the budget that goes to a first look at each design. */
    private static final double SURVEY_SHARE = 0.4;

    /** Setting up a core and summing up its run take about as long as simulating this many instructions. */
    private static final int WORK_PER_CORE = 300;

    private final SearchSpace space;
    private final Function<Matmul, TimedTiling> simulate;
    private final Parallel parallel;
    private final double budget;
    private final Ranking ranking = new Ranking();
    private final Set<Tiling> tried = new HashSet<>();
    private final Set<Partition> finished = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Matmul> wave = new ArrayList<>();
    private double spent;

    BranchAndBound(SearchSpace space, Function<Matmul, TimedTiling> simulate, Parallel parallel, double budget) {
        this.space = space;
        this.simulate = simulate;
        this.parallel = parallel;
        this.budget = budget;
    }

    static double cost(Matmul kernel) {
        return kernel.instructionEstimate() + (double) WORK_PER_CORE * kernel.cores();
    }

    Tuning run(Scenario scenario) {
        TimedTiling library = simulate.apply(space.library());
        tried.add(space.library().tiling());
        ranking.add(library);
        List<Partition> cuts = new ArrayList<>(space.cuts(parallel));
        cuts.sort(Comparator.comparingDouble((Partition cut) -> cut.floor().timeUs())
                .thenComparingDouble(cut -> cut.floor().coreUs()));
        survey(cuts);
        cuts.sort(Comparator.comparingDouble(cut -> ranking.timeOf(cut.design())));
        refine(cuts, 1);
        refine(cuts, Ranking.PLACES);

        double cutoff = ranking.cutoff(Ranking.PLACES);
        double[] open = cuts.stream()
                .filter(cut -> !finished.contains(cut))
                .mapToDouble(cut -> cut.floor().timeUs())
                .filter(floor -> floor < cutoff)
                .sorted()
                .toArray();
        return new Tuning(
                scenario,
                library,
                ranking.best(),
                cuts.size(),
                cuts.size() - finished.size() - open.length,
                open.length,
                ranking.size(),
                open.length == 0 ? ranking.cutoff(1) : Math.min(open[0], ranking.cutoff(1)));
    }

    /** One tiling of each design, those with the lowest floors first. */
    private void survey(List<Partition> cuts) {
        Set<KernelVariant> seen = new HashSet<>();
        double cutoff = ranking.cutoff(Ranking.PLACES);
        for (Partition cut : cuts) {
            if (cut.floor().timeUs() >= cutoff) {
                break;
            }
            if (seen.add(cut.design())
                    && !offer(space.tilingsOf(cut).findFirst().orElseThrow(), SURVEY_SHARE)) {
                break;
            }
            if (wave.size() >= WAVE) {
                runWave();
                cutoff = ranking.cutoff(Ranking.PLACES);
            }
        }
        runWave();
    }

    /** Every tiling of each cut that might take one of so many places. */
    private void refine(List<Partition> cuts, int places) {
        double cutoff = ranking.cutoff(places);
        for (Partition cut : cuts) {
            if (cut.floor().timeUs() >= cutoff || finished.contains(cut)) {
                continue;
            }
            if (!space.tilingsOf(cut).allMatch(kernel -> offer(kernel, 1))) {
                break;
            }
            finished.add(cut);
            if (wave.size() >= WAVE) {
                runWave();
                cutoff = ranking.cutoff(places);
            }
        }
        runWave();
    }

    /** Puts a new tiling into the next wave; false if that would overrun this share of the budget. */
    private boolean offer(Matmul kernel, double share) {
        if (tried.contains(kernel.tiling())) {
            return true;
        }
        double cost = cost(kernel);
        if (spent + cost > share * budget) {
            return false;
        }
        spent += cost;
        tried.add(kernel.tiling());
        return wave.add(kernel);
    }

    private void runWave() {
        parallel.map(wave.iterator(), simulate, ranking::add);
        wave.clear();
    }
}
