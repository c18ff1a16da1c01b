package aicsim.validate;

import aicsim.input.Documents;
import aicsim.input.InputException;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import aicsim.study.Parallel;
import aicsim.table.Row;
import aicsim.table.TableReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Tables of serving runs that were measured on real chips, with a scenario for each row that says enough.
 *
 * @param skipped rows that lack a config or a setting, or ask for what is not modelled or does not fit
 * @param badRows rows with a cell that cannot be read
 */
public record ServingTables(List<Case> cases, List<BadRow> skipped, List<BadRow> badRows, List<String> warnings) {
    /** Each takes a second or more, and is held in memory with its model. */
    static final int MAX_ROWS = 2_000;

    private static final String EXPECTED =
            "measured_ttft_ms, measured_tpot_ms or measured_tokens_per_s, as a table of serving runs has";

    /** A measurement, and the scenario that should reproduce it. */
    public record Case(ServingMeasurement measurement, Scenario scenario) {}

    private record Line(CaseOrigin origin, Row row, ServingColumns columns, Path folder) {
        ServingRow read() {
            row.refuseIfSummary();
            return new ServingRow(ServingMeasurement.read(origin, row), row, columns.settings(row), folder);
        }
    }

    /** Whether the file has such a header. A pipe can be read only once, so it is not looked at. */
    public static boolean recognises(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try {
            open(file).close();
            return true;
        } catch (InputException other) {
            return false;
        }
    }

    public static ServingTables read(List<Path> files, ScenarioReader reader, ConfigFolder configs, ChipNames chips) {
        reader.checkOverrides();
        reader.overrides().values().forEach(value -> ServingColumns.check(value.key(), value));
        List<Line> lines = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        for (Path file : files) {
            try (TableReader table = open(file)) {
                ServingColumns columns = new ServingColumns(table.header());
                warnings.addAll(columns.warnings(reader.overrides()));
                if (!table.hasNext()) {
                    throw table.header().place().error("there are no rows under this header");
                }
                table.forEachRemaining(row -> {
                    if (lines.size() == MAX_ROWS) {
                        throw row.place().error("more than the limit of " + MAX_ROWS + " serving runs");
                    }
                    lines.add(new Line(CaseOrigin.of(lines.size() + 1, row), row, columns, Documents.folderOf(file)));
                });
            }
        }
        warnings.addAll(chips.warnings(
                lines.stream().map(line -> line.row.text(ServingColumns.CHIP)).toList()));
        Attempts<ServingRow> rows = each(lines, Line::origin, Line::read);
        Attempts<Case> cases = each(
                rows.results(),
                row -> row.measurement().origin(),
                row -> new Case(row.measurement(), row.scenario(reader, configs, chips)));
        return new ServingTables(cases.results(), cases.badRows(), rows.badRows(), warnings);
    }

    private static TableReader open(Path file) {
        return TableReader.open(file, EXPECTED, ServingColumns::isHeader);
    }

    private static <C, R> Attempts<R> each(List<C> rows, Function<C, CaseOrigin> origin, Function<C, R> work) {
        return Attempts.of(rows.iterator(), origin, work, new Parallel(1), () -> {});
    }
}
