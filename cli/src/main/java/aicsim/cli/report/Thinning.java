package aicsim.cli.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Chooses the cases of a sweep that a page has room for, in two passes over their keys. A grid stays a grid, with
 * fewer values of its longest keys, since a random sample would leave holes in its curves and maps.
 */
final class Thinning {
    /** A key with more values than this is taken for no grid's, which bounds the memory. */
    private static final int MOST_VALUES = 20_000;

    /** For each key, its values with their positions in the order of first appearance. */
    private final List<Map<String, Integer>> positions = new ArrayList<>();

    private long cases;

    Thinning(int keys) {
        IntStream.range(0, keys).forEach(key -> positions.add(new HashMap<>()));
    }

    /** The first pass. */
    void see(List<String> values) {
        cases++;
        for (int key = 0; key < values.size(); key++) {
            Map<String, Integer> seen = positions.get(key);
            if (seen.size() <= MOST_VALUES) {
                seen.putIfAbsent(values.get(key), seen.size());
            }
        }
    }

    boolean isGrid() {
        List<Integer> sizes = positions.stream().map(Map::size).toList();
        return sizes.stream().allMatch(size -> size <= MOST_VALUES) && product(sizes) == (double) cases;
    }

    /** For the second pass: accepts at most so many of the cases, which must come in the same order. */
    Predicate<List<String>> keeping(int room) {
        return isGrid() ? coarserGrid(room) : new RandomSubset<>(cases, room);
    }

    private Predicate<List<String>> coarserGrid(int room) {
        List<Integer> kept = new ArrayList<>(positions.stream().map(Map::size).toList());
        while (product(kept) > room) {
            int longest = kept.indexOf(Collections.max(kept));
            kept.set(longest, kept.get(longest) - 1);
        }
        return values -> IntStream.range(0, values.size()).allMatch(key -> {
            Map<String, Integer> seen = positions.get(key);
            return isAmongEven(seen.getOrDefault(values.get(key), 0), seen.size(), kept.get(key));
        });
    }

    /** Whether a position is one of so many that are spread evenly from the first to the last. */
    private static boolean isAmongEven(int position, int all, int kept) {
        double step = kept == 1 ? all : (all - 1.0) / (kept - 1);
        long nearest = Math.round(position / step);
        return nearest < kept && Math.round((double) nearest * step) == position;
    }

    private static double product(List<Integer> sizes) {
        return sizes.stream().mapToDouble(size -> size).reduce(1, (left, right) -> left * right);
    }
}
