package aicsim.cli.text;

import aicsim.result.Decimals;
import aicsim.validate.Errors;
import aicsim.validate.Predictor;
import aicsim.validate.Validation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Sets distributions of error in a table, one to a row. */
final class ErrorTable {
    static final String LEGEND = "Absolute errors. The bias is the mean signed error; below zero means too fast.";

    private static final List<String> FIGURES = List.of("cases", "median", "mean", "p90", "max", "bias");

    private ErrorTable() {}

    static TextTable of(String heading, Map<String, Errors> rows) {
        TextTable table = headed(heading, FIGURES);
        rows.forEach((name, errors) -> table.add(row(name, figures(Optional.of(errors)))));
        return table;
    }

    /** The subject's errors over all cases and in each group, with the median and p90 of the other models beside. */
    static TextTable of(Validation all, Map<String, Validation> groups) {
        Predictor subject = all.subject();
        List<Predictor> others = Stream.of(Predictor.values())
                .filter(model -> model != subject && all.errors(model).isPresent())
                .toList();
        List<String> header = new ArrayList<>(FIGURES);
        boolean withRanges = all.inRange().isPresent();
        header.addAll(withRanges ? List.of("in range") : List.of());
        others.forEach(model -> header.addAll(List.of(title(model) + " median", "p90")));
        TextTable table = headed("", header);
        table.add(row("all", figures(all, subject, withRanges, others)));
        groups.forEach((name, group) -> table.add(row(name, figures(group, subject, withRanges, others))));
        return table;
    }

    static String title(Predictor model) {
        return switch (model) {
            case SIMULATION -> "simulation";
            case ROOFLINE -> "roofline";
            case ANALYTIC -> "closed form";
            case PREDICTED -> "predicted_us";
        };
    }

    static String signed(double error) {
        String percent = Decimals.percent(error);
        return percent.startsWith("-") ? percent : "+" + percent;
    }

    private static TextTable headed(String heading, List<String> figures) {
        return new TextTable("l" + "r".repeat(figures.size()), row(heading, figures));
    }

    private static String[] row(String name, List<String> figures) {
        return Stream.concat(Stream.of(name), figures.stream()).toArray(String[]::new);
    }

    private static List<String> figures(
            Validation group, Predictor subject, boolean withRanges, List<Predictor> others) {
        List<String> cells = new ArrayList<>(figures(group.errors(subject)));
        if (withRanges) {
            cells.add(
                    group.inRange().map(rows -> Decimals.percent(rows.share())).orElse("-"));
        }
        for (Predictor model : others) {
            cells.addAll(group.errors(model)
                    .map(errors -> List.of(Decimals.percent(errors.median()), Decimals.percent(errors.p90())))
                    .orElse(Collections.nCopies(2, "-")));
        }
        return cells;
    }

    private static List<String> figures(Optional<Errors> found) {
        return found.map(errors -> List.of(
                        Integer.toString(errors.count()),
                        Decimals.percent(errors.median()),
                        Decimals.percent(errors.mean()),
                        Decimals.percent(errors.p90()),
                        Decimals.percent(errors.max()),
                        signed(errors.bias())))
                .orElse(List.of("0", "-", "-", "-", "-", "-"));
    }
}
