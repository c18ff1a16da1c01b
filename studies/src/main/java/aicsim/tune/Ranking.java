package aicsim.tune;

import aicsim.kernel.matmul.Matmul;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The trials so far. Of two with the same time, the one with fewer settings wins, and then the earlier. */
final class Ranking {
    static final int PLACES = 5;

    private static final Comparator<Trial> FASTEST_FIRST = Comparator.comparingDouble(Trial::latencyUs)
            .thenComparingInt(trial -> trial.set().size());

    private final List<Trial> all = new ArrayList<>();
    private final Map<Object, Trial> bestOfVariant = new LinkedHashMap<>();

    void add(Trial trial) {
        all.add(trial);
        bestOfVariant.merge(variantOf(trial), trial, (held, next) -> next.latencyUs() < held.latencyUs() ? next : held);
    }

    void removeIf(Predicate<Trial> isNeedless) {
        List<Trial> kept = all.stream().filter(isNeedless.negate()).toList();
        all.clear();
        bestOfVariant.clear();
        kept.forEach(this::add);
    }

    int size() {
        return all.size();
    }

    /** The variant's best time; infinite if it has not been tried. */
    double timeOf(KernelVariant variant) {
        Trial best = bestOfVariant.get(variant);
        return best == null ? Double.POSITIVE_INFINITY : best.latencyUs();
    }

    /** The time that a trial must beat to be among the best of {@code places} variants. */
    double cutoff(int places) {
        return bestOfVariant.values().stream()
                .mapToDouble(Trial::latencyUs)
                .sorted()
                .skip(places - 1L)
                .findFirst()
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** The best of each of the fastest variants. A variant takes several places only if there are too few others. */
    List<Trial> best() {
        return Stream.concat(
                        bestOfVariant.values().stream().sorted(FASTEST_FIRST),
                        all.stream().sorted(FASTEST_FIRST))
                .distinct()
                .limit(PLACES)
                .sorted(FASTEST_FIRST)
                .toList();
    }

    /** Only a matmul has families of settings. Any other trial is a variant of its own. */
    private static Object variantOf(Trial trial) {
        return trial.kernel() instanceof Matmul matmul ? KernelVariant.of(matmul.tiling()) : trial.set();
    }
}
