package aicsim.compare;

import aicsim.compare.Change.Kind;
import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Formats;
import aicsim.input.InputException;
import aicsim.input.Quantity;
import aicsim.input.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the fields in which two results differ. Streams and kernels are matched by name, so they may be reordered. */
public final class Comparison {
    /** Diagnostics, series over time, and the chip, which the scenario repeats. */
    private static final List<String> LEFT_OUT =
            List.of("version", "aicsim_version", "events", "link_utilisation", "chip", "timing", "seed");

    private static final Pattern TIME = Pattern.compile(
            "(streams\\.(kernels\\.)?)?time_us|(streams\\.latency|serve\\.(ttft|tpot|itl|e2e))_us\\.(mean|p\\d+)");
    private static final Pattern REASON = Pattern.compile(
            "traffic\\..*|streams(\\.kernels)?|streams\\.(slowdown|overloaded|kernels\\.(bound|tiling\\..*))"
                    + "|serve(\\.(completed|rejected|\\w+_per_s|preemptions|overloaded|kv_cache_tokens|spent_us\\.t\\w+\\.p99\\..*))?");

    private final Fields before;
    private final Fields after;

    /** Each path is a result, or a folder that {@code --out} wrote. */
    public Comparison(Path before, Path after) {
        this.before = read(before);
        this.after = read(after);
    }

    /** They are found as they are taken, since there may be a hundred for each of many thousand kernels. */
    public Stream<Change> changes() {
        return compareFields("", "", before, after);
    }

    private static Fields read(Path path) {
        Fields result = Documents.read(Files.isDirectory(path) ? path.resolve("result.json") : path)
                .asFields();
        Formats.checkVersion(result);
        if (!result.has("time_us") || !result.has("streams") || !result.has("scenario")) {
            throw new InputException(path + ": not a result; make one with 'aicsim run FILE --json'");
        }
        result.require("time_us").as(Quantity.NUMBER, 0, Double.MAX_VALUE);
        return result.without(LEFT_OUT);
    }

    /** {@code field} is {@code path} without the names of streams and kernels. */
    private static Stream<Change> compareFields(String path, String field, Fields before, Fields after) {
        Set<String> keys = new LinkedHashSet<>(before.keys());
        keys.addAll(after.keys());
        Set<String> noisy = Stream.of(before, after)
                .flatMap(fields -> fields.get("too_few_samples").stream())
                .flatMap(list -> list.asList().stream().map(Value::asText))
                .collect(Collectors.toSet());
        return keys.stream()
                .flatMap(key -> compare(
                        child(path, key),
                        child(field, noisy.contains(key) ? "noisy" : key),
                        before.get(key),
                        after.get(key)));
    }

    private static Stream<Change> compare(String path, String field, Optional<Value> before, Optional<Value> after) {
        if (before.filter(Value::isMapping).isPresent()
                && after.filter(Value::isMapping).isPresent()) {
            return compareFields(
                    path, field, before.get().asFields(), after.get().asFields());
        }
        if (before.filter(Comparison::hasNamedItems).isPresent()
                && after.filter(Comparison::hasNamedItems).isPresent()) {
            return compareItems(path, field, before.get().asList(), after.get().asList());
        }
        return before.map(Value::toPlain).equals(after.map(Value::toPlain))
                ? Stream.empty()
                : Stream.of(new Change(path, kind(field), text(before), text(after)));
    }

    private static Stream<Change> compareItems(String path, String field, List<Value> before, List<Value> after) {
        Map<String, Integer> from = indexByName(before);
        Map<String, Integer> to = indexByName(after);
        return Stream.concat(from.keySet().stream(), to.keySet().stream())
                .distinct()
                .flatMap(name -> compare(
                        path + "[" + name + "]",
                        field,
                        Optional.ofNullable(from.get(name)).map(before::get),
                        Optional.ofNullable(to.get(name)).map(after::get)));
    }

    private static Kind kind(String field) {
        if (field.startsWith("scenario")) {
            return Kind.INPUT;
        }
        if (TIME.matcher(field).matches()) {
            return Kind.TIME;
        }
        return REASON.matcher(field).matches() ? Kind.REASON : Kind.DETAIL;
    }

    private static boolean hasNamedItems(Value value) {
        return value.isList()
                && value.asList().stream()
                        .allMatch(item -> item.isMapping() && item.asFields().has("name"));
    }

    /** Kernels may share a name; the second is {@code name#2}. */
    private static Map<String, Integer> indexByName(List<Value> items) {
        Map<String, Integer> seen = new HashMap<>();
        Map<String, Integer> indices = new LinkedHashMap<>();
        for (int index = 0; index < items.size(); index++) {
            String name = items.get(index).asFields().require("name").asText();
            int count = seen.merge(name, 1, Integer::sum);
            indices.put(count == 1 ? name : name + "#" + count, index);
        }
        return indices;
    }

    private static String text(Optional<Value> value) {
        return value.map(found -> found.isMapping()
                        ? "present"
                        : found.isText() ? found.asText() : found.toPlain().toString())
                .orElse("");
    }

    private static String child(String parent, String key) {
        return parent.isEmpty() ? key : parent + "." + key;
    }
}
