package aicsim.sweep;

import aicsim.scenario.Overrides;
import aicsim.scenario.ScenarioReader;
import aicsim.study.Parallel;
import aicsim.table.Row;
import aicsim.table.TableReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Sweeps of files that a test writes into its folder. */
record Sweeps(Path folder) {
    Path write(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Sweep open(String name, String text, String... settings) {
        return Sweep.open(write(name, text), new ScenarioReader(Overrides.parse(List.of(settings))));
    }

    static String csv(Sweep sweep, int threads) {
        StringBuilder csv = new StringBuilder(sweep.header());
        sweep.run(0, sweep.count(), new Parallel(threads), outcome -> csv.append(outcome.line()));
        return csv.toString();
    }

    List<Row> rows(Sweep sweep) {
        List<Row> rows = new ArrayList<>();
        try (TableReader table = TableReader.open(write("out.csv", csv(sweep, 1)), "", header -> true)) {
            table.forEachRemaining(rows::add);
        }
        return rows;
    }

    static double number(Row row, String column) {
        return Double.parseDouble(row.require(column).asText());
    }
}
