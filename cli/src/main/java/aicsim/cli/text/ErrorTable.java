package aicsim.cli.text;

import aicsim.result.Decimals;
import aicsim.validate.Errors;
import aicsim.validate.Model;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Distributions of error, one to a row, with the median and p90 of other models beside each. */
final class ErrorTable {
    private static final List<String> FIGURES = List.of("cases", "median", "mean", "p90", "max", "bias");

    private final TextTable table;

    ErrorTable(String heading, List<Model> others) {
        String[] header = Stream.of(
                        Stream.of(heading),
                        FIGURES.stream(),
                        others.stream().flatMap(model -> Stream.of(title(model), "p90")))
                .flatMap(cells -> cells)
                .toArray(String[]::new);
        table = new TextTable("l" + "r".repeat(header.length - 1), header);
    }

    static String title(Model model) {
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

    void add(String name, Optional<Errors> own, List<Optional<Errors>> others) {
        table.add(Stream.of(
                        Stream.of(name),
                        own.map(ErrorTable::figures).orElse(Stream.of("0", "-", "-", "-", "-", "-")),
                        others.stream().flatMap(other -> other.map(errors ->
                                        Stream.of(errors.median(), errors.p90()).map(Decimals::percent))
                                .orElse(Stream.of("-", "-"))))
                .flatMap(cells -> cells)
                .toArray(String[]::new));
    }

    private static Stream<String> figures(Errors errors) {
        return Stream.of(
                Integer.toString(errors.count()),
                Decimals.percent(errors.median()),
                Decimals.percent(errors.mean()),
                Decimals.percent(errors.p90()),
                Decimals.percent(errors.max()),
                signed(errors.bias()));
    }

    @Override
    public String toString() {
        return table.toString();
    }
}
