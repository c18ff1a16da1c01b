package aicsim.cli.report;

import aicsim.cli.files.OutputFile;
import aicsim.cli.json.Json;
import aicsim.result.Decimals;
import aicsim.result.field.Field;
import aicsim.result.field.Output;
import aicsim.result.field.RunFields;
import aicsim.study.Parallel;
import aicsim.sweep.Sweep;
import aicsim.table.Row;
import aicsim.table.TableReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The page of a sweep. It is made from the finished table of results, so it has the rows of a resumed sweep too. */
public final class SweepReport {
    private static final int MOST_CASES = 10_000;
    private static final int MOST_CELLS = 250_000;
    private static final int MOST_FAILURES = 20;
    private static final String TIME = "time_us";
    private static final String BOUND = "bound";
    private static final String ERROR = "error";

    private final Path results;
    private final List<String> keys;
    private final List<String> names;

    /** Positions, since the columns of two streams may have names that a look-up takes for one. */
    private final List<Integer> measures;

    private final Thinning thinning;
    private final Map<String, Long> bounds = new TreeMap<>();
    private final List<Object> failures = new ArrayList<>();
    private final LongStream.Builder keptNumbers = LongStream.builder();
    private long cases;
    private double leastUs = Double.MAX_VALUE;
    private double mostUs;

    private SweepReport(Path results, List<String> keys) {
        this.results = results;
        this.keys = keys;
        this.thinning = new Thinning(keys.size());
        try (TableReader table = open()) {
            names = table.header().names();
        }
        List<String> texts = RunFields.TABLE.in(Output.SWEEP).stream()
                .filter(Field::isText)
                .map(Field::name)
                .toList();
        measures = IntStream.range(names.lastIndexOf(TIME), names.lastIndexOf(ERROR))
                .filter(column -> !texts.contains(names.get(column)))
                .boxed()
                .toList();
    }

    public static void write(OutputFile file, Path input, Sweep sweep, Parallel parallel, Path results) {
        SweepReport report = new SweepReport(results, sweep.keys());
        Map<String, Object> data = report.data();
        SweptPlans plans = new SweptPlans();
        sweep.plan(report.keptNumbers.build(), parallel, plans::add);
        data.put("planned", plans.data());
        data.put("file", input.getFileName());
        Page.write(file, data, "sweep/cases.js", "sweep/knees.js", "sweep/view.js", "sweep/charts.js", "sweep/page.js");
    }

    private Map<String, Object> data() {
        try (TableReader table = open()) {
            table.forEachRemaining(this::tally);
        }
        Predicate<List<String>> isKept =
                thinning.keeping(Math.min(MOST_CASES, MOST_CELLS / (keys.size() + measures.size())));
        List<Map<String, Integer>> values = new ArrayList<>();
        keys.forEach(key -> values.add(new LinkedHashMap<>()));
        List<Object> kept = new ArrayList<>();
        try (TableReader table = open()) {
            for (long number = 0; table.hasNext(); number++) {
                Row row = table.next();
                if (isKept.test(keysOf(row)) && !row.text(BOUND).isEmpty()) {
                    kept.add(pack(row, values));
                    keptNumbers.add(number);
                }
            }
        }
        Map<String, Object> data = Json.document();
        data.put("count", cases);
        data.put("bounds", bounds);
        data.put("least_us", Math.min(leastUs, mostUs));
        data.put("most_us", mostUs);
        data.put("failures", failures);
        data.put("is_grid", thinning.isGrid());
        data.put("keys", keys);
        data.put("values", values.stream().map(seen -> SweptValues.of(List.copyOf(seen.keySet()))));
        data.put("measures", measures.stream().map(names::get).toList());
        data.put("cases", kept);
        return data;
    }

    private void tally(Row row) {
        cases++;
        thinning.see(keysOf(row));
        if (!row.text(BOUND).isEmpty()) {
            bounds.merge(row.text(BOUND), 1L, Long::sum);
            double timeUs = Double.parseDouble(row.text(TIME));
            leastUs = Math.min(leastUs, timeUs);
            mostUs = Math.max(mostUs, timeUs);
        } else if (failures.size() < MOST_FAILURES) {
            failures.add(List.of(cases, row.text(ERROR)));
        }
    }

    /** The positions of the case's values among those of each key, its bound, and its measures. */
    private List<Object> pack(Row row, List<Map<String, Integer>> values) {
        List<Integer> positions = new ArrayList<>();
        for (int key = 0; key < keys.size(); key++) {
            Map<String, Integer> seen = values.get(key);
            positions.add(seen.computeIfAbsent(row.text(keys.get(key)), value -> seen.size()));
        }
        List<Object> figures = new ArrayList<>();
        measures.forEach(column -> figures.add(figure(row.cells().get(column))));
        // The title has times too, and one that was rounded twice might read otherwise.
        figures.set(0, Double.parseDouble(row.text(TIME)));
        return List.of(positions, row.text(BOUND), figures);
    }

    private static Object figure(String cell) {
        return switch (cell) {
            case "" -> cell;
            case "true" -> 1;
            case "false" -> 0;
            default -> Decimals.charted(Double.parseDouble(cell));
        };
    }

    private List<String> keysOf(Row row) {
        return keys.stream().map(row::text).toList();
    }

    private TableReader open() {
        return TableReader.open(results, "the results of a sweep", header -> header.has(TIME));
    }
}
