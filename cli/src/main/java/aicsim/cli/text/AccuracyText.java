package aicsim.cli.text;

import aicsim.result.Decimals;
import aicsim.result.Verdict;
import aicsim.validate.Accuracy;
import aicsim.validate.Measurement;
import aicsim.validate.Model;
import aicsim.validate.PairOrder;
import aicsim.validate.Prediction;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The simulator against measured times, for a terminal. */
public final class AccuracyText {
    private AccuracyText() {}

    /** Lists up to {@code worst} rows, and as many pairs. */
    public static String of(Accuracy accuracy, int worst) {
        return "Simulation against measured times: "
                + Text.count(accuracy.points().size(), "row") + "\n"
                + Text.paragraph("Absolute errors; bias is the mean signed error, and below zero means too fast."
                        + " Other models show their median and p90.")
                + "\n" + groups(accuracy) + pipes(accuracy) + order(accuracy.order(), worst)
                + worst(accuracy.worst(worst));
    }

    private static ErrorTable groups(Accuracy all) {
        List<Model> others = Stream.of(Model.values())
                .filter(model -> model != all.subject() && all.errors(model).isPresent())
                .toList();
        ErrorTable table = new ErrorTable("", others);
        add(table, "all", all, others);
        add(table, Accuracy.LONG_KERNEL_US + " us or more", all.longKernels(), others);
        if (all.points().stream()
                .anyMatch(point -> !point.measurement().source().isEmpty())) {
            all.bySource()
                    .forEach((source, rows) ->
                            add(table, source.isEmpty() ? "no source" : "source " + source, rows, others));
        }
        all.byChip().forEach((chip, rows) -> add(table, "chip " + chip, rows, others));
        return table;
    }

    private static void add(ErrorTable table, String name, Accuracy rows, List<Model> others) {
        table.add(
                name,
                rows.errors(rows.subject()),
                others.stream().map(rows::errors).toList());
    }

    private static String pipes(Accuracy accuracy) {
        ErrorTable table = new ErrorTable("pipe", List.of());
        accuracy.pipeErrors().forEach((pipe, errors) -> table.add(Verdict.title(pipe), Optional.of(errors), List.of()));
        return accuracy.pipeErrors().isEmpty() ? "" : "\nBusy time of the pipes that were measured\n" + table;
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
                    measured.kernel().description().summary(),
                    Decimals.micros(measured.timeUs()),
                    Decimals.micros(point.timeUs()),
                    ErrorTable.signed(point.error()),
                    point.bound());
        }
        return points.isEmpty() ? "" : "\nLargest errors\n" + table;
    }
}
