package aicsim.sweep;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Presets;
import aicsim.hardware.chip.Timing;
import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.input.Warnings;
import aicsim.kernel.Op;
import aicsim.op.Ops;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioKeys;
import aicsim.scenario.ScenarioReader;
import aicsim.table.Header;
import aicsim.table.Row;
import aicsim.table.TableReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Reads the rows of a table as scenarios: of one kernel, or the file that the row names. An empty cell means the
 * default, and the reader's own overrides win over the cells. It may be used from any thread.
 *
 * <pre>{@code
 * try (TableReader rows = CaseTable.open(file, reader)) {
 *     CaseTable cases = new CaseTable(rows.header(), Documents.folderOf(file), reader);
 *     parallel.map(rows, row -> Replay.run(cases.scenario(row)), results::add);
 * }
 * }</pre>
 */
public final class CaseTable {
    static final String SCENARIO = "scenario";

    private static final Pattern SCENARIO_FILE = Pattern.compile("(?is).*\\.(ya?ml|json)");

    private static final List<String> SHAPE = List.of("m", "n", "k");

    /** Columns that the sweeps of every version have written. */
    private static final List<String> SWEEP_MARKS =
            List.of("time_us", "analytic_us", "bound", "cube_us", "tflops", "l2_hit_rate", "error");

    /** Commas separate the items of a list too, so "1,024 2,048" would be read as four. */
    private static final Pattern GROUPED_ITEM = Pattern.compile("\\d,\\d{3}\\h+\\d|\\d\\h+\\d{1,3},\\d{3}|\\d,0\\d\\d");

    private static final Pattern WITH_UNIT = Pattern.compile("\\d.*\\p{L}");

    private final Header header;
    private final Path folder;
    private final ScenarioReader reader;
    private final CaseColumns columns;

    /** Refuses what is wrong with every row. Files that cells name are sought from {@code folder}. */
    public CaseTable(Header header, Path folder, ScenarioReader reader) {
        this.header = header;
        this.folder = folder;
        this.reader = reader;
        this.columns = new CaseColumns(header);
        reader.checkOverrides();
        for (String size : SHAPE) {
            if (!header.has(SCENARIO) && !isGiven("op") && !isGiven(size)) {
                throw header.place().error("there is no column '" + size + "'; add one, or --set " + size + "=VALUE");
            }
        }
    }

    /** Opens the file at its header: the first line that names two keys, or one if the shape is partly set, or
     * has scenarios with a key or a measured time. */
    public static TableReader open(Path file, ScenarioReader reader) {
        int needed = SHAPE.stream().anyMatch(reader.overrides()::sets) ? 1 : 2;
        return TableReader.open(
                file,
                "columns such as m, n and k ('aicsim import' reads profiler exports)",
                header -> CaseColumns.keysIn(header) >= needed
                        || (header.has(SCENARIO) && (header.has("measured_us") || CaseColumns.keysIn(header) > 0)));
    }

    /** The columns that are keys, as the header spells and orders them. */
    public List<String> keys() {
        return header.names().stream().filter(columns.byKey()::containsValue).toList();
    }

    /** Whether the table is the output of a sweep, and not one with a few figures that are named as results are. */
    public boolean isSweepResult() {
        return SWEEP_MARKS.stream().allMatch(header::has);
    }

    /** Says which columns were guessed at or do nothing, apart from earlier results and those that the caller accounts for. */
    public List<String> warnings(Predicate<String> isAccountedFor) {
        List<String> results = isSweepResult()
                ? ResultColumns.PLAIN.names().stream().map(Header::fold).toList()
                : List.of();
        List<String> warnings =
                new ArrayList<>(columns.warnings(isAccountedFor.or(name -> results.contains(Header.fold(name)))));
        columns.byKey().forEach((key, column) -> {
            if (reader.overrides().sets(key)) {
                warnings.add(header.place() + ": the command line overrides column "
                        + Names.quote(columns.isGuessed(key) ? column : key));
            }
        });
        return warnings;
    }

    /** The row's scenario; an {@link InputException} says why it has none. */
    public Scenario scenario(Row row) {
        return scenario(row, Timing.CALIBRATED);
    }

    /** The same, in this timing unless the row or the overrides name one, or the row names a file. */
    public Scenario scenario(Row row, Timing usual) {
        return namesScenario(row) ? namedScenario(row) : scenarioOfKernel(row, usual);
    }

    static boolean isScenarioFile(String name) {
        return SCENARIO_FILE.matcher(name).matches();
    }

    /** Whether the row's kernels are in a scenario file. Any other text in that column is the user's own label. */
    public static boolean namesScenario(Row row) {
        return isScenarioFile(row.text(SCENARIO).strip());
    }

    /** The op that the row's own cell names. In a row with a scenario file it changes no kernel. */
    public static Optional<Op> namedOp(Row row) {
        return row.get("op").map(Fields.empty(row.place())::with).map(Ops::of);
    }

    /** The row's cells change the file as {@code --set} would. */
    private Scenario namedScenario(Row row) {
        Optional<Op> op = namedOp(row);
        List<Value> changes = new ArrayList<>();
        for (String key : columns.byKey().keySet()) {
            if (!key.equals("op")) {
                valueOf(row, key, op.orElse(Ops.MATMUL))
                        .map(value -> key.equals("chip") ? withoutPath(value, row) : value)
                        .ifPresent(changes::add);
            }
        }
        ScenarioReader forOp = op.map(reader::forOp).orElse(reader);
        return forOp.with(new Overrides(changes).and(forOp.overrides()))
                .read(Documents.resolve(folder, row.require(SCENARIO)));
    }

    /** A path among overrides would start from the working directory, and not from the table's. */
    private Value withoutPath(Value chip, Row row) {
        return chip.isText() && Presets.find(chip.asText()).isPresent()
                ? chip
                : Value.ofPlain(row.place(), chip.key(), namedChip(row).toPlain());
    }

    private Scenario scenarioOfKernel(Row row, Timing usual) {
        // A row that names its op is a kernel, even one called Sum.
        if (row.text("op").isEmpty()) {
            row.refuseIfSummary();
        }
        Fields kernel = Fields.empty(row.place());
        Op op = Ops.of(reader.overrides()
                .get("op")
                .or(() -> row.get("op"))
                .map(kernel::with)
                .orElse(kernel));
        List<String> accepted = Ops.keysOf(op);
        Fields document = kernel.with(ScenarioKeys.TIMING.at(row.place(), usual));
        List<Value> changes = new ArrayList<>();
        for (String key : columns.byKey().keySet()) {
            Value value = valueOf(row, key, op).orElse(null);
            if (value == null) {
                continue;
            }
            if (Overrides.isChipKey(key) || Overrides.enclosingKey(key).isPresent()) {
                changes.add(value);
            } else if (Overrides.SCENARIO_KEYS.contains(key)) {
                document = document.with(value);
            } else if (accepted.contains(key)) {
                kernel = kernel.with(value);
            } else {
                throw value.error("op " + op.name() + " has no such key; leave the cell empty");
            }
        }
        ScenarioReader forOp = reader.forOp(op);
        return forOp.with(new Overrides(changes).and(forOp.overrides()))
                .read(document.with(Value.list(row.place(), "kernels", List.of(kernel.toValue()))), folder);
    }

    /** The chip that the row or the command line names, without the row's changes to it. */
    Chip namedChip(Row row) {
        Value name = Documents.structured(Value.text(row.place(), "chip", row.text("chip")));
        return reader.chipOf(Fields.empty(row.place()).with(name), folder);
    }

    private boolean isGiven(String key) {
        return columns.byKey().containsKey(key) || reader.overrides().sets(key);
    }

    private Optional<Value> valueOf(Row row, String key, Op op) {
        return columns.isGuessed(key) ? guessedCell(row, key, op) : cell(row, key, op);
    }

    /** A wrong guess at a column must not fail a row, so a cell that cannot be the key is left out with a warning. */
    private Optional<Value> guessedCell(Row row, String key, Op op) {
        String column = Objects.requireNonNull(columns.byKey().get(key));
        if (row.text(column).isEmpty()) {
            return Optional.empty();
        }
        Optional<Value> value =
                CaseColumns.read(row, column, key).filter(cell -> Ops.keysOf(op).contains(key));
        if (value.isEmpty()) {
            reader.log()
                    .add(Warnings.remark(
                            row.place(),
                            column,
                            Names.quote(row.text(column)) + " in column " + Names.quote(column) + " is no " + key
                                    + " of op " + op.name() + ", so the row runs without it"));
        }
        return value;
    }

    private static Optional<Value> cell(Row row, String key, Op op) {
        String text = row.text(key);
        if (text.isEmpty()
                || key.endsWith("name")
                || key.startsWith("tensor_")
                || key.endsWith(".file")
                || key.endsWith(".model")) {
            return row.get(key);
        }
        if (Overrides.isChipKey(key) || WITH_UNIT.matcher(text).matches()) {

            return row.number(key);
        }
        if (op.keys().sizes().contains(key) || key.endsWith("_tokens") || text.endsWith(".000")) {
            return row.wholeNumber(key).map(Documents::structured);
        }
        if (GROUPED_ITEM.matcher(text).find()) {
            throw row.require(key).error(Names.quote(text) + " is ambiguous; write numbers without separators");
        }
        return row.get(key).map(Documents::structured);
    }
}
