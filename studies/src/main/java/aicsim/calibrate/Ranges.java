package aicsim.calibrate;

import aicsim.hardware.chip.ErrorRange;
import aicsim.hardware.chip.ErrorRange.Length;
import aicsim.validate.Prediction;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;

/** Finds the factors between which eight in ten measured times lie, from predictions of rows that a fit did not see. */
final class Ranges {
    /** Fewer rows do not show where a tenth of them ends. */
    private static final int ROWS_FOR_A_RANGE = 10;

    /** An op with fewer rows stays unchecked. */
    private static final int ROWS_FOR_AN_OP = 3;

    private static final MathContext DIGITS = new MathContext(3);

    private Ranges() {}

    /**
     * One for each op and length that was measured. With too few rows of its own, it takes those of its op, or else
     * all. A row may have been predicted more than once.
     */
    static List<ErrorRange> of(List<Prediction> heldOut) {
        List<ErrorRange> ranges = new ArrayList<>();
        for (String op : heldOut.stream().map(Ranges::opOf).distinct().sorted().toList()) {
            List<Prediction> ofOp =
                    heldOut.stream().filter(row -> opOf(row).equals(op)).toList();
            for (Length length : Length.values()) {
                List<Prediction> own = ofOp.stream()
                        .filter(row -> Length.of(row.timeUs()) == length)
                        .toList();
                if (!own.isEmpty() && rowsIn(ofOp) >= ROWS_FOR_AN_OP) {
                    Stream.of(own, ofOp, heldOut)
                            .filter(rows -> rowsIn(rows) >= ROWS_FOR_A_RANGE)
                            .findFirst()
                            .ifPresent(rows -> ranges.add(range(op, length, rows)));
                }
            }
        }
        return ranges;
    }

    /** The percentiles are at ranks p(n + 1), between which a further row falls eight times in ten. */
    private static ErrorRange range(String op, Length length, List<Prediction> rows) {
        double[] factors = rows.stream()
                .mapToDouble(row -> row.measurement().timeUs() / row.timeUs())
                .toArray();
        return new ErrorRange(
                op,
                length,
                rounded(new Percentile(10).evaluate(factors), 1 / ErrorRange.WIDEST, 1),
                rounded(new Percentile(90).evaluate(factors), 1, ErrorRange.WIDEST));
    }

    private static double rounded(double factor, double least, double most) {
        return new BigDecimal(Math.max(least, Math.min(most, factor)))
                .round(DIGITS)
                .doubleValue();
    }

    private static String opOf(Prediction row) {
        return row.measurement().subject().op();
    }

    private static long rowsIn(List<Prediction> predictions) {
        return predictions.stream()
                .map(row -> row.measurement().origin().number())
                .distinct()
                .count();
    }
}
