package aicsim.validate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Whether the simulation ranks the rows of each {@code pair} as the chip did. A simulated tie is wrong.
 *
 * @param comparisons of two rows whose measured times differ by more than {@link #CLEAR_DIFFERENCE}
 * @param misses one for each pair that has a wrong comparison
 */
public record PairOrder(long comparisons, long right, List<Miss> misses) {
    /** Of the shorter time. Repeats of one short kernel differ by about as much. */
    public static final double CLEAR_DIFFERENCE = 0.1;

    /** A pair's wrong comparisons, and the one of them whose measured times are furthest apart. */
    public record Miss(String pair, long wrong, Prediction faster, Prediction slower) {
        private double measuredRatio() {
            return slower.measurement().timeUs() / faster.measurement().timeUs();
        }
    }

    static PairOrder of(Map<String, Accuracy> pairs) {
        List<PairOrder> orders = new ArrayList<>();
        pairs.forEach((pair, rows) -> orders.add(ofOne(pair, new ArrayList<>(rows.points()))));
        return new PairOrder(
                orders.stream().mapToLong(PairOrder::comparisons).sum(),
                orders.stream().mapToLong(PairOrder::right).sum(),
                orders.stream().flatMap(order -> order.misses.stream()).toList());
    }

    private static PairOrder ofOne(String pair, List<Prediction> rows) {
        rows.sort(Comparator.comparingDouble(row -> row.measurement().timeUs()));
        double[] measured =
                rows.stream().mapToDouble(row -> row.measurement().timeUs()).toArray();
        double[] simulated = rows.stream().mapToDouble(Prediction::timeUs).toArray();
        long comparisons = 0;
        long wrong = 0;
        @Nullable Miss worst = null;
        for (int faster = 0; faster < measured.length; faster++) {
            double clearlySlower = measured[faster] * (1 + CLEAR_DIFFERENCE);
            for (int slower = measured.length - 1; measured[slower] > clearlySlower; slower--) {
                comparisons++;
                if (simulated[slower] <= simulated[faster]) {
                    wrong++;
                    if (worst == null || measured[slower] / measured[faster] > worst.measuredRatio()) {
                        worst = new Miss(pair, wrong, rows.get(faster), rows.get(slower));
                    }
                }
            }
        }
        return new PairOrder(
                comparisons,
                comparisons - wrong,
                worst == null ? List.of() : List.of(new Miss(pair, wrong, worst.faster, worst.slower)));
    }
}
