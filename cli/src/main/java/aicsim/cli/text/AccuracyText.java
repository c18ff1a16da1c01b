package aicsim.cli.text;

import aicsim.result.Decimals;
import aicsim.result.Verdict;
import aicsim.validate.Accuracy;
import aicsim.validate.Errors;
import aicsim.validate.Measurement;
import aicsim.validate.PairOrder;
import aicsim.validate.Prediction;
import aicsim.validate.Validation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The simulator against measured times, for a terminal. */
public final class AccuracyText {
    private AccuracyText() {}

    /** Lists up to {@code worst} rows, and as many pairs. */
    public static String of(Accuracy accuracy, int worst) {
        return "Simulation against measured times: "
                + Text.count(accuracy.points().size(), "row") + "\n"
                + Text.paragraph(ErrorTable.LEGEND)
                + "\n" + groups(accuracy) + unchecked(accuracy) + pipes(accuracy) + order(accuracy.order(), worst)
                + worst(accuracy.worst(worst));
    }

    private static TextTable groups(Accuracy all) {
        Map<String, Validation> groups = new LinkedHashMap<>();
        groups.put(Accuracy.LONG_KERNEL_US + " us or more", all.longKernels());
        if (all.byTable().size() > 1) {
            all.byTable().forEach((name, rows) -> groups.put("table " + name, rows));
        }
        if (all.byOp().size() > 1) {
            all.byOp().forEach((name, rows) -> groups.put("op " + name, rows));
        }
        if (all.points().stream()
                .anyMatch(point -> !point.measurement().source().isEmpty())) {
            all.bySource().forEach((name, rows) -> groups.put(name.isEmpty() ? "no source" : "source " + name, rows));
        }
        all.byChip().forEach((name, rows) -> groups.put("chip " + name, rows));
        return ErrorTable.of(all, groups);
    }

    private static String unchecked(Accuracy accuracy) {
        long rows = accuracy.points().stream()
                .filter(point -> point.range().isEmpty())
                .count();
        return rows == 0 ? "" : Text.paragraph("Unchecked, and so without a range: " + Text.count(rows, "row") + ".");
    }

    private static String pipes(Accuracy accuracy) {
        Map<String, Errors> rows = new LinkedHashMap<>();
        accuracy.pipeErrors().forEach((pipe, errors) -> rows.put(Verdict.title(pipe), errors));
        return rows.isEmpty() ? "" : "\nBusy time of the pipes that were measured\n" + ErrorTable.of("pipe", rows);
    }

    private static String order(PairOrder order, int shown) {
        if (order.comparisons() == 0) {
            return "";
        }
        StringBuilder text = new StringBuilder("\nOrder within pairs: right in " + order.right() + " of "
                + Text.count(order.comparisons(), "comparison") + " ("
                + Decimals.percent((double) order.right() / (double) order.comparisons())
                + ") whose measured times differ by over " + Decimals.plain(100 * PairOrder.CLEAR_DIFFERENCE) + "%\n");
        order.misses().stream()
                .limit(shown)
                .forEach(miss -> text.append(Text.paragraph(miss.pair() + ": " + miss.wrong() + " wrong. "
                        + times(miss.faster()) + " is faster than " + times(miss.slower()) + ".")));
        if (order.misses().size() > shown) {
            text.append(Text.paragraph(
                    Text.count(order.misses().size() - shown, "more pair") + " with a wrong order; --json has all."));
        }
        return text.toString();
    }

    private static String times(Prediction point) {
        return point.measurement().origin().label() + " ("
                + Decimals.micros(point.measurement().timeUs()) + " us, simulated " + Decimals.micros(point.timeUs())
                + ")";
    }

    private static String worst(List<Prediction> points) {
        TextTable table = new TextTable("llrrrl", "row", "kernel", "measured us", "simulated us", "error", "bound");
        for (Prediction point : points) {
            Measurement measured = point.measurement();
            table.add(
                    measured.origin().label(),
                    measured.summary(),
                    Decimals.micros(measured.timeUs()),
                    Decimals.micros(point.timeUs()),
                    ErrorTable.signed(point.error()),
                    point.bound());
        }
        return points.isEmpty() ? "" : "\nLargest errors\n" + table;
    }
}
