package aicsim.tune;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The trials so far. Of two with the same time, the earlier wins. */
final class Ranking {
    static final int PLACES = 5;

    private static final Comparator<TimedTiling> FASTEST_FIRST = Comparator.comparingDouble(TimedTiling::timeUs);

    private final List<TimedTiling> trials = new ArrayList<>();
    private final Map<KernelVariant, TimedTiling> bestOfDesign = new LinkedHashMap<>();

    void add(TimedTiling trial) {
        trials.add(trial);
        bestOfDesign.merge(
                KernelVariant.of(trial.kernel().tiling()),
                trial,
                (held, next) -> next.timeUs() < held.timeUs() ? next : held);
    }

    int size() {
        return trials.size();
    }

    /** The design's best time; infinite if it has not been tried. */
    double timeOf(KernelVariant design) {
        TimedTiling best = bestOfDesign.get(design);
        return best == null ? Double.POSITIVE_INFINITY : best.timeUs();
    }

    /** The time that a tiling must beat to be among the best of so many designs. */
    double cutoff(int places) {
        return bestOfDesign.values().stream()
                .mapToDouble(TimedTiling::timeUs)
                .sorted()
                .skip(places - 1L)
                .findFirst()
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** The best of each of the fastest designs. A design takes several places only if there are too few others. */
    List<TimedTiling> best() {
        return Stream.concat(
                        bestOfDesign.values().stream().sorted(FASTEST_FIRST),
                        trials.stream().sorted(FASTEST_FIRST))
                .distinct()
                .limit(PLACES)
                .sorted(FASTEST_FIRST)
                .toList();
    }
}
