package aicsim.validate;

import aicsim.hardware.aicore.PipeKind;
import aicsim.input.Documents;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.profile.CaseRows;
import aicsim.scenario.ScenarioReader;
import aicsim.study.Parallel;
import aicsim.sweep.CaseTable;
import aicsim.table.Header;
import aicsim.table.Row;
import aicsim.table.TableReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The rows of one or more tables of cases, each read once. Either all of the tables have measured times, or none. */
public final class Tables {
    /** Of a run, since each row and its outcome are held in memory. */
    public static final int MAX_ROWS = 100_000;

    static final String MEASURED = "measured_us";
    static final String PREDICTED = "predicted_us";

    private static final String INFERRED = ", since " + CaseRows.INFERRED
            + " says that the work was inferred from the measured times; give 'import' --kv-len or --expert-rows";

    private static final List<String> TIME_COLUMNS = Stream.concat(
                    Stream.of(MEASURED, PREDICTED), PipeKind.ALL.stream().map(Tables::measuredColumn))
            .toList();

    private record Table(Header header, CaseTable cases, Optional<TimeColumn> measured) {}

    private final List<Table> tables = new ArrayList<>();
    private final List<TableRow> rows = new ArrayList<>();

    /** Rows whose work {@code import} inferred from their measured times. They would flatter any model. */
    private final List<Place> inferred = new ArrayList<>();

    private Tables() {}

    public static Tables read(List<Path> files, ScenarioReader reader) {
        Tables tables = new Tables();
        files.forEach(file -> tables.add(file, reader));
        if (tables.rows.isEmpty() && !tables.inferred.isEmpty()) {
            throw tables.inferred.get(0).error("no row can be judged" + INFERRED);
        }
        if (tables.areMeasured()) {
            tables.requireMeasured();
        }
        return tables;
    }

    /** The column with a pipe's measured busy time. */
    public static String measuredColumn(PipeKind pipe) {
        return "measured_" + Names.of(pipe) + "_us";
    }

    public int size() {
        return rows.size();
    }

    public boolean areMeasured() {
        return tables.stream().anyMatch(table -> table.header.has(MEASURED))
                || tables.stream().allMatch(table -> table.measured.isPresent());
    }

    /** Says which columns were guessed at, and which do nothing. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        for (Table table : tables) {
            warnings.addAll(table.cases.warnings(Tables::looksLikeTime));
            warnings.addAll(warningsOfTimes(table));
        }
        if (!inferred.isEmpty()) {
            warnings.add(inferred.get(0) + ": this row"
                    + (inferred.size() == 1 ? " is" : " and " + (inferred.size() - 1) + " more are") + " left out"
                    + INFERRED);
        }
        return warnings;
    }

    /** The rows as measurements, of which none has been simulated. */
    public Attempts<Measurement> measurements() {
        requireMeasured();
        return Attempts.of(rows.iterator(), TableRow::origin, Measurement::read, new Parallel(1), () -> {});
    }

    List<TableRow> rows() {
        return rows;
    }

    private void requireMeasured() {
        for (Table table : tables) {
            if (table.measured.isEmpty()) {
                throw table.header
                        .place()
                        .error("there is no column '" + MEASURED + "'; every table of this run needs one");
            }
        }
    }

    private void add(Path file, ScenarioReader reader) {
        try (TableReader table = CaseTable.open(file, reader)) {
            Header header = table.header();
            CaseTable cases = new CaseTable(header, Documents.folderOf(file), reader);
            // A column that is there twice is the table's fault, not each row's.
            Stream.concat(TIME_COLUMNS.stream(), Stream.of("source", "pair")).forEach(header::indexOf);
            if (!table.hasNext()) {
                throw header.place().error("there are no rows under this header");
            }
            String name = String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "");
            Optional<TimeColumn> measured = TimeColumn.in(header);
            tables.add(new Table(header, cases, measured));
            while (table.hasNext()) {
                Row row = table.next();
                if (rows.size() + inferred.size() == MAX_ROWS) {
                    throw row.place().error("more than the limit of " + MAX_ROWS + " rows");
                }
                if (measured.isPresent() && row.text(CaseRows.INFERRED).strip().equalsIgnoreCase("true")) {
                    inferred.add(row.place());
                    continue;
                }
                rows.add(new TableRow(
                        CaseOrigin.of(rows.size() + 1, row), name, cases, measured.orElse(TimeColumn.PROPER), row));
            }
        }
    }

    private List<String> warningsOfTimes(Table table) {
        Optional<TimeColumn> measured = table.measured.filter(column -> areMeasured());
        List<String> read = Stream.concat(
                        measured.isPresent() ? TIME_COLUMNS.stream() : Stream.of(PREDICTED),
                        table.cases.isSweepResult() ? Stream.of(TimeColumn.SIMULATED) : Stream.empty())
                .map(Header::fold)
                .toList();
        List<String> warnings = new ArrayList<>();
        for (String name : table.header.names()) {
            if (looksLikeTime(name)
                    && !read.contains(Header.fold(name))
                    && !table.cases.keys().contains(name)) {
                warnings.add(table.header.place() + ": column " + Names.quote(name)
                        + measured.filter(column -> column.name().equals(name))
                                .map(column -> " is taken as the measured time, in " + column.unit()
                                        + "; if it is something else, start its name with x_")
                                .orElse(" is not read; times are microseconds in " + PREDICTED + ", in " + MEASURED
                                        + " and, beside that, in measured_PIPE_us"));
            }
        }
        return warnings;
    }

    private static boolean looksLikeTime(String name) {
        String folded = Header.fold(name);
        return folded.startsWith("measured")
                || folded.startsWith("predicted")
                || TimeColumn.isNamedAsTime(name)
                || Names.nearest(name, TIME_COLUMNS).isPresent();
    }
}
