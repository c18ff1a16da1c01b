package aicsim.kernel.program;

import aicsim.kernel.program.Statement.Loop;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the loop of each side whose turns are rounds: the longest that is inside no other. Leaving turns out is safe only
 * if they wait for each flag as often as they set it, and if the two sides have the same turns and keep each other's pace.
 */
final class RoundFinder {
    private final Map<Integer, Double> setsLessWaits = new HashMap<>();
    private final Set<CoreKind> sidesThatWait = new HashSet<>();
    private final List<Flags.Spec> flags;

    private RoundFinder(List<Flags.Spec> flags) {
        this.flags = flags;
    }

    /** The same program, with its rounds marked if it has any. */
    static Map<CoreKind, Listing> mark(Map<CoreKind, Listing> listings, List<Flags.Spec> flags) {
        RoundFinder finder = new RoundFinder(flags);
        Map<CoreKind, Listing> marked = new EnumMap<>(CoreKind.class);
        Set<Long> counts = new HashSet<>();
        for (Map.Entry<CoreKind, Listing> side : listings.entrySet()) {
            if (!(side.getValue().root() instanceof Loop root)) {
                return listings;
            }
            List<Statement> body = new ArrayList<>(root.body());
            Statement longest = body.stream()
                    .max(Comparator.comparingDouble(RoundFinder::steps))
                    .orElseThrow();
            if (!(longest instanceof Loop loop)) {
                return listings;
            }
            counts.add(loop.count());
            finder.tally(loop, 1);
            body.set(body.indexOf(loop), new Statement.RoundLoop(loop));
            marked.put(side.getKey(), side.getValue().withRoot(new Loop(root.count(), root.variable(), body)));
        }
        boolean isSafe = counts.size() == 1
                && !counts.contains(0L)
                && finder.setsLessWaits.values().stream().allMatch(balance -> balance == 0)
                && (listings.size() == 1 || finder.sidesThatWait.size() == listings.size());
        return isSafe ? marked : listings;
    }

    private static double steps(Statement statement) {
        return statement instanceof Loop loop
                ? (double) loop.count()
                        * loop.body().stream().mapToDouble(RoundFinder::steps).sum()
                : 1;
    }

    private void tally(Statement statement, double times) {
        if (statement instanceof Loop loop && loop.count() > 0) {
            loop.body().forEach(inner -> tally(inner, times * (double) loop.count()));
        } else if (statement instanceof Statement.Sync sync) {
            setsLessWaits.merge(sync.flag(), sync.isSet() ? times : -times, Double::sum);
            Flags.Spec flag = flags.get(sync.flag());
            if (CoreKind.of(flag.from()) != CoreKind.of(flag.to())) {
                sidesThatWait.add(CoreKind.of(flag.to()));
            }
        }
    }
}
