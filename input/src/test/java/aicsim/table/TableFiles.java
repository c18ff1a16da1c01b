package aicsim.table;

import aicsim.input.InputException;
import aicsim.input.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads whole tables that have a column m. */
final class TableFiles {
    private TableFiles() {}

    static List<Row> rows(Path file) {
        List<Row> rows = new ArrayList<>();
        try (TableReader table = TableReader.open(file, "m", header -> header.has("m"))) {
            table.forEachRemaining(rows::add);
        }
        return rows;
    }

    /** For each row, the cell's plain text, or "!" and the message that refuses it. */
    static List<String> readings(Path file, Function<Row, Optional<Value>> cell) {
        List<String> readings = new ArrayList<>();
        for (Row row : rows(file)) {
            try {
                readings.add(cell.apply(row).map(Value::asText).orElse(""));
            } catch (InputException e) {
                readings.add("!" + e.getMessage());
            }
        }
        return readings;
    }
}
