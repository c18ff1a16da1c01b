package aicsim.cli.text;

import aicsim.result.Decimals;
import aicsim.validate.BadRow;
import aicsim.validate.Errors;
import aicsim.validate.ServingAccuracy;
import aicsim.validate.ServingFigure;
import aicsim.validate.ServingPrediction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The simulator against measured serving runs, for a terminal. */
public final class ServingAccuracyText {
    /** More would not fit side by side. */
    private static final List<List<ServingFigure>> FIGURES_OF_TABLES = List.of(
            List.of(ServingFigure.TTFT_MS, ServingFigure.TPOT_MS, ServingFigure.TOKENS_PER_S),
            List.of(ServingFigure.MEDIAN_ITL_MS, ServingFigure.TAIL_TTFT_MS));

    private ServingAccuracyText() {}

    public static String of(ServingAccuracy accuracy, int worst) {
        StringBuilder text = new StringBuilder("Simulation against measured serving runs: "
                + Text.count(accuracy.points().size(), "row") + ", and "
                + accuracy.skipped().size() + " skipped\n");
        text.append(skipped(accuracy.skipped()));
        FIGURES_OF_TABLES.forEach(figures -> text.append(rows(accuracy.points(), figures)));
        return text + worst(accuracy.worst(worst)) + errors(accuracy);
    }

    /** Rows with one reason share a paragraph. */
    private static String skipped(List<BadRow> rows) {
        Map<String, String> byReason = rows.stream()
                .collect(Collectors.groupingBy(
                        BadRow::reason,
                        LinkedHashMap::new,
                        Collectors.mapping(row -> row.origin().label(), Collectors.joining(", "))));
        StringBuilder text = new StringBuilder(rows.isEmpty() ? "" : "\nSkipped\n");
        byReason.forEach((reason, labels) -> text.append(Text.paragraph(labels + ": " + reason)));
        return text.toString();
    }

    private static String rows(List<ServingPrediction> points, List<ServingFigure> figures) {
        List<ServingPrediction> having = points.stream()
                .filter(point -> figures.stream().anyMatch(point.measurement().figures()::containsKey))
                .toList();
        List<String> header = new ArrayList<>(List.of("row"));
        figures.forEach(figure -> header.addAll(List.of(figure.heading(), "simulated", "error")));
        TextTable table = new TextTable("l" + "rrr".repeat(figures.size()), header.toArray(String[]::new));
        for (ServingPrediction point : having) {
            List<String> cells = new ArrayList<>(List.of(point.origin().label()));
            for (ServingFigure figure : figures) {
                cells.add(number(point.measured(figure)));
                cells.add(number(point.simulated(figure)));
                cells.add(point.error(figure).map(ErrorTable::signed).orElse("-"));
            }
            table.add(cells.toArray(String[]::new));
        }
        return having.isEmpty() ? "" : "\n" + table;
    }

    private static String worst(List<ServingPrediction> points) {
        TextTable table = new TextTable("llrrr", "row", "figure", "measured", "simulated", "error");
        for (ServingPrediction point : points) {
            ServingFigure figure = point.worstFigure();
            table.add(
                    point.origin().label(),
                    figure.heading(),
                    number(point.measured(figure)),
                    number(point.simulated(figure)),
                    ErrorTable.signed(point.worstError()));
        }
        return points.isEmpty() ? "" : "\nLargest errors\n" + table;
    }

    private static String errors(ServingAccuracy all) {
        Map<String, Errors> rows = new LinkedHashMap<>();
        all.errors().forEach((figure, errors) -> rows.put(figure.title(), errors));
        if (all.bySource().size() > 1) {
            all.bySource().forEach((name, group) -> group.errors()
                    .forEach((figure, errors) ->
                            rows.put((name.isEmpty() ? "no source" : name) + ": " + figure.title(), errors)));
        }
        return rows.isEmpty()
                ? ""
                : "\nAbsolute errors. The bias is the mean signed error.\n" + ErrorTable.of("figure", rows);
    }

    private static String number(Optional<Double> value) {
        return value.map(known -> Decimals.fixed(known, 2)).orElse("-");
    }
}
