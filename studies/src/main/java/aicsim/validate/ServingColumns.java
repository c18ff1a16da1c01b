package aicsim.validate;

import aicsim.hardware.chip.ChipKeys;
import aicsim.input.Documents;
import aicsim.input.Key;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.kernel.SizeDistribution;
import aicsim.scenario.Overrides;
import aicsim.scenario.ScenarioKeys;
import aicsim.serve.Policy;
import aicsim.serve.ServeKeys;
import aicsim.table.Header;
import aicsim.table.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the cells of a table of serving runs into settings, each under the key that {@code --set} has for it. */
final class ServingColumns {
    static final String SERVE = "serve.";
    static final String REQUESTS = SERVE + ServeKeys.REQUESTS + ".";
    static final String MODEL = SERVE + ServeKeys.MODEL;
    static final String GRAPH = SERVE + ServeKeys.GRAPH;
    static final String COUNT = REQUESTS + "count";
    static final String INPUT = REQUESTS + "input_tokens";
    static final String OUTPUT = REQUESTS + "output_tokens";
    static final String RATE = REQUESTS + "rate";
    static final String CONCURRENCY = REQUESTS + "concurrency";
    static final String TRACE = REQUESTS + "file";
    static final String CHIP = "chip";

    static final String MODE = "mode";
    static final String SPECULATIVE = "speculative";
    static final String STATISTIC = "statistic";
    static final String TAIL_PERCENTILE = "tail_percentile";
    static final Map<String, Boolean> GRAPH_BY_MODE = Map.of("eager", false, "graph", true);

    private static final String CHUNKED_PREFILL = "chunked_prefill";
    private static final String DTYPE = SERVE + ServeKeys.DTYPE;
    private static final Map<String, Key<?>> SERVE_KEYS = Overrides.serveKeys();
    private static final Map<String, String> BENCHMARK_NAMES =
            Map.of(COUNT, "requests", INPUT, "input_len", OUTPUT, "output_len");
    private static final List<String> NAMES_OF_FILES = List.of(MODEL, TRACE, CHIP);
    private static final List<String> FRACTIONS = List.of(RATE, SERVE + ServeKeys.GPU_MEMORY_UTILIZATION);
    private static final List<String> OTHER_COLUMNS = Stream.concat(
                    Stream.of("id", "source", "note", MODE, SPECULATIVE, CHUNKED_PREFILL, STATISTIC, TAIL_PERCENTILE),
                    Stream.of(ServingFigure.values()).map(ServingFigure::column))
            .toList();

    /** The bits of integer weights, and of the activations. */
    private static final Pattern QUANTISED = Pattern.compile("(?i)w([48])a(8|16)");

    private final Header header;
    private final Map<String, String> columnByKey = new LinkedHashMap<>();

    ServingColumns(Header header) {
        this.header = header;
        OTHER_COLUMNS.forEach(header::indexOf);
        keys().forEach(key -> spellings(key).filter(header::has).forEach(column -> {
            String written = header.names().get(header.indexOf(column));
            String other = columnByKey.put(key, written);
            if (other != null) {
                throw header.place()
                        .error("columns " + Names.quote(other) + " and " + Names.quote(written) + " both give " + key
                                + "; remove one");
            }
        }));
    }

    static boolean isHeader(Header header) {
        return !header.has(Tables.MEASURED)
                && Stream.of(ServingFigure.values()).map(ServingFigure::column).anyMatch(header::has);
    }

    /** Refuses a value that no served model could take. The reader of scenarios knows the rest of {@code serve}. */
    static void check(String key, Value value) {
        if (!key.startsWith(SERVE) && keys().noneMatch(key::equals)) {
            throw value.error("a served model has no such key; " + Names.hint(SERVE + key, SERVE_KEYS.keySet()));
        }
        if (value.isBlank()) {
            return;
        }
        Key<?> declared = SERVE_KEYS.get(key);
        if (declared != null) {
            declared.type().read(value);
        }
        if (key.equals(INPUT) || key.equals(OUTPUT)) {
            SizeDistribution.read(value);
        }
        ScenarioKeys.TABLE.keys().stream().filter(top -> top.name().equals(key)).forEach(top -> top.type()
                .read(value));
    }

    /** The name of a key's column in a benchmark's table. */
    static String usualName(String key) {
        return BENCHMARK_NAMES.getOrDefault(key, key.substring(key.lastIndexOf('.') + 1));
    }

    /** A key's own column wins over one that implies it. */
    Map<String, Value> settings(Row row) {
        Map<String, Value> settings = new LinkedHashMap<>();
        columnByKey.forEach((key, column) -> cell(row, key, column).ifPresent(value -> settings.put(key, value)));
        Optional.ofNullable(GRAPH_BY_MODE.get(Names.lower(row.text(MODE).strip())))
                .ifPresent(graph -> settings.putIfAbsent(GRAPH, Value.ofPlain(row.place(), MODE, graph)));
        row.get(CHUNKED_PREFILL)
                .map(chunks -> chunks.asBoolean() ? Policy.CHUNKED : Policy.WHOLE_PROMPTS)
                .ifPresent(policy ->
                        settings.putIfAbsent(SERVE + ServeKeys.POLICY, ServeKeys.POLICY.at(row.place(), policy)));
        splitQuantisedType(settings);
        // A benchmark that limits the concurrency leaves its rate at infinity.
        Value rate = settings.get(RATE);
        if (settings.containsKey(CONCURRENCY) && rate != null && rate.asText().equalsIgnoreCase("inf")) {
            settings.remove(RATE);
        }
        settings.forEach(ServingColumns::check);
        settings.replaceAll((key, value) -> value.under(key));
        return settings;
    }

    /** Says which columns do nothing. */
    List<String> warnings(Overrides overrides) {
        List<String> warnings = new ArrayList<>();
        List<String> known = Stream.concat(OTHER_COLUMNS.stream(), keys().flatMap(ServingColumns::spellings))
                .toList();
        List<String> folded = known.stream().map(Header::fold).toList();
        for (String name : header.names()) {
            if (!name.isEmpty() && !Names.lower(name).startsWith("x_") && !folded.contains(Header.fold(name))) {
                warnings.add(header.place() + ": column " + Names.quote(name) + " is not read"
                        + Names.nearest(name, known)
                                .map(near -> "; did you mean '" + near + "'?")
                                .orElse(""));
            }
        }
        columnByKey.forEach((key, column) -> {
            if (overrides.sets(key)) {
                warnings.add(header.place() + ": the command line overrides column " + Names.quote(column));
            }
        });
        return warnings;
    }

    private static Optional<Value> cell(Row row, String key, String column) {
        if (NAMES_OF_FILES.contains(key)) {
            return row.get(column).map(Documents::structured);
        }
        return (FRACTIONS.contains(key) || Overrides.isChipKey(key) ? row.number(column) : row.wholeNumber(column))
                .map(Documents::structured);
    }

    private static void splitQuantisedType(Map<String, Value> settings) {
        Value type = settings.get(DTYPE);
        if (type == null) {
            return;
        }
        Matcher bits = QUANTISED.matcher(type.asText());
        if (bits.matches()) {
            settings.putIfAbsent(
                    SERVE + ServeKeys.WEIGHT_DTYPE, Value.text(type.place(), type.key(), "int" + bits.group(1)));
            settings.put(
                    DTYPE, Value.text(type.place(), type.key(), bits.group(2).equals("8") ? "int8" : "bf16"));
        }
    }

    /** No column is a whole mapping: a benchmark's {@code requests} is their count. */
    private static Stream<String> keys() {
        return Stream.of(
                        SERVE_KEYS.keySet().stream()
                                .filter(key -> !ServeKeys.nested().containsKey(SERVE_KEYS.get(key))),
                        Overrides.SCENARIO_KEYS.stream(),
                        ChipKeys.CHANGES.names().stream().map(name -> CHIP + "." + name))
                .flatMap(keys -> keys);
    }

    private static Stream<String> spellings(String key) {
        return Stream.concat(
                        Stream.of(key, key.replace(SERVE, ""), key.replace(REQUESTS, "")),
                        Stream.ofNullable(BENCHMARK_NAMES.get(key)))
                .distinct();
    }
}
