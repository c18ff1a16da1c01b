package aicsim.tune;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The tilings simulated so far. Of two with the same time, the earlier wins. */
final class Ranking {
    static final int PLACES = 5;

    private static final Comparator<TimedTiling> FASTEST_FIRST = Comparator.comparingDouble(TimedTiling::timeUs);

    private final List<TimedTiling> all = new ArrayList<>();
    private final Map<KernelVariant, TimedTiling> bestOfVariant = new LinkedHashMap<>();

    void add(TimedTiling timed) {
        all.add(timed);
        bestOfVariant.merge(
                KernelVariant.of(timed.kernel().tiling()),
                timed,
                (held, next) -> next.timeUs() < held.timeUs() ? next : held);
    }

    int size() {
        return all.size();
    }

    /** The variant's best time; infinite if it has not been tried. */
    double timeOf(KernelVariant variant) {
        TimedTiling best = bestOfVariant.get(variant);
        return best == null ? Double.POSITIVE_INFINITY : best.timeUs();
    }

    /** The time that a tiling must beat to be among the best of {@code places} variants. */
    double cutoff(int places) {
        return bestOfVariant.values().stream()
                .mapToDouble(TimedTiling::timeUs)
                .sorted()
                .skip(places - 1L)
                .findFirst()
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** The best of each of the fastest variants. A variant takes several places only if there are too few others. */
    List<TimedTiling> best() {
        return Stream.concat(
                        bestOfVariant.values().stream().sorted(FASTEST_FIRST),
                        all.stream().sorted(FASTEST_FIRST))
                .distinct()
                .limit(PLACES)
                .sorted(FASTEST_FIRST)
                .toList();
    }
}
