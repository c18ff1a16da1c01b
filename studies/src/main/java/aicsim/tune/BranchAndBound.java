package aicsim.tune;

import aicsim.kernel.matmul.Matmul;
import aicsim.kernel.matmul.spec.Tiling;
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

    /** The share of the budget that goes to a first look at each variant. */
    private static final double SURVEY_SHARE = 0.4;

    private final SearchSpace space;
    private final Function<Matmul, Trial> simulate;
    private final Parallel parallel;
    private final double budget;
    private final Ranking ranking;
    private final Set<Tiling> tried = new HashSet<>();
    private final Set<Partition> finished = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Matmul> wave = new ArrayList<>();
    private double spent;

    BranchAndBound(
            SearchSpace space, Function<Matmul, Trial> simulate, Parallel parallel, double budget, Ranking ranking) {
        this.ranking = ranking;
        this.space = space;
        this.simulate = simulate;
        this.parallel = parallel;
        this.budget = budget;
    }

    /** Fills the ranking, first with the matmul as it was given and then with the library's choice. */
    CutCoverage run(Trial given) {
        tried.add(((Matmul) given.kernel()).tiling());
        ranking.add(given);
        if (tried.add(space.library().tiling())) {
            ranking.add(simulate.apply(space.library()));
        }
        List<Partition> partitions = new ArrayList<>(space.partitions(parallel));
        partitions.sort(Comparator.comparingDouble(
                        (Partition partition) -> partition.lowerBound().timeUs())
                .thenComparingDouble(partition -> partition.lowerBound().coreUs()));
        survey(partitions);
        partitions.sort(Comparator.comparingDouble(partition -> ranking.timeOf(partition.variant())));
        refine(partitions, 1);
        refine(partitions, Ranking.PLACES);

        double cutoff = ranking.cutoff(Ranking.PLACES);
        double[] openBoundsUs = partitions.stream()
                .filter(partition -> !finished.contains(partition))
                .mapToDouble(partition -> partition.lowerBound().timeUs())
                .filter(lowerBound -> lowerBound < cutoff)
                .sorted()
                .toArray();
        return new CutCoverage(
                partitions.size(),
                partitions.size() - finished.size() - openBoundsUs.length,
                openBoundsUs.length,
                openBoundsUs.length == 0 ? ranking.cutoff(1) : Math.min(openBoundsUs[0], ranking.cutoff(1)),
                ranking.cutoff(1));
    }

    /** Simulates one tiling of each variant, in the order of their lower bounds. */
    private void survey(List<Partition> partitions) {
        Set<KernelVariant> seen = new HashSet<>();
        double cutoff = ranking.cutoff(Ranking.PLACES);
        for (Partition partition : partitions) {
            if (partition.lowerBound().timeUs() >= cutoff) {
                break;
            }
            if (seen.add(partition.variant())
                    && !tryEnqueue(space.tilingsOf(partition).findFirst().orElseThrow(), SURVEY_SHARE)) {
                break;
            }
            if (wave.size() >= WAVE) {
                runWave();
                cutoff = ranking.cutoff(Ranking.PLACES);
            }
        }
        runWave();
    }

    /** Simulates every tiling of each partition that might take a place among the best {@code places} variants. */
    private void refine(List<Partition> partitions, int places) {
        double cutoff = ranking.cutoff(places);
        for (Partition partition : partitions) {
            if (partition.lowerBound().timeUs() >= cutoff || finished.contains(partition)) {
                continue;
            }
            if (!space.tilingsOf(partition).allMatch(kernel -> tryEnqueue(kernel, 1))) {
                break;
            }
            finished.add(partition);
            if (wave.size() >= WAVE) {
                runWave();
                cutoff = ranking.cutoff(places);
            }
        }
        runWave();
    }

    /** Puts a new tiling into the next wave; false if that would overrun this share of the budget. */
    private boolean tryEnqueue(Matmul kernel, double share) {
        if (tried.contains(kernel.tiling())) {
            return true;
        }
        double cost = Testbed.cost(kernel);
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
