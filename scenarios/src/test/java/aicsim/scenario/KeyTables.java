package aicsim.scenario;

import aicsim.hardware.chip.ChipKeys;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Op;
import aicsim.kernel.SizeDistribution;
import aicsim.kernel.TensorSize;
import aicsim.kernel.collective.Interconnect;
import aicsim.kernel.matmul.order.TileOrders;
import aicsim.kernel.matmul.spec.TilingKeys;
import aicsim.serve.request.Requests;
import aicsim.tiling.GivenTiling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.json.JSONObject;

/** Every table of keys that a scenario can reach, as JSON Schema and as the manual's tables. */
final class KeyTables {
    private final Map<String, KeyTable> reached = new LinkedHashMap<>();
    private final Map<String, Object> definitions = new TreeMap<>();
    private final Map<String, Object> schema = new TreeMap<>();

    KeyTables() {
        schema.putAll(mapping(ScenarioKeys.TABLE.keys()));
        schema.put("$schema", "http://json-schema.org/draft-07/schema#");
        schema.put("title", "aicsim scenario");
        schema.put(
                "description",
                "This checks keys and simple values. aicsim also checks units, ranges, and how the keys go together.");
        schema.put("oneOf", List.of(requiring(ScenarioKeys.STREAMS), requiring(ScenarioKeys.KERNELS)));
        definitions.put("drawn", resolve(SizeDistribution.SCHEMA));
        schema.put("definitions", definitions);
        // These are parts of other tables, so no key leads to them.
        Stream.of(
                        ScenarioKeys.TABLE,
                        KernelKeys.TABLE,
                        TensorSize.TABLE,
                        Interconnect.TABLE,
                        TilingKeys.TABLE,
                        TileOrders.TABLE,
                        ChipKeys.CHANGES,
                        ChipKeys.CONSTANTS,
                        Requests.TABLE)
                .forEach(table -> reached.put(table.name(), table));
    }

    Collection<KeyTable> all() {
        return reached.values();
    }

    /** With a line for each key. */
    String schemaText() {
        return layOut(schema, "", false) + "\n";
    }

    /** A column that would be empty is left out. */
    static String markdown(List<Key<?>> keys) {
        boolean hasDefaults =
                keys.stream().anyMatch(key -> !key.defaultInWords().isEmpty());
        StringBuilder text = new StringBuilder(
                hasDefaults
                        ? "| Key | Values | Default | Meaning |\n|---|---|---|---|\n"
                        : "| Key | Values | Meaning |\n|---|---|---|\n");
        for (Key<?> key : keys) {
            text.append("| `" + key + "` | " + key.type().inWords() + " | "
                    + (hasDefaults ? key.defaultInWords() + " | " : "") + capitalised(key.meaning()) + " |\n");
        }
        return text.toString();
    }

    private static String capitalised(String meaning) {
        return Character.toUpperCase(meaning.charAt(0)) + meaning.substring(1);
    }

    private Map<String, Object> mapping(List<Key<?>> keys) {
        Map<String, Object> properties = new LinkedHashMap<>();
        for (Key<?> key : keys) {
            Map<String, Object> property = new TreeMap<>(
                    key.type().isSize()
                            ? Map.of("anyOf", List.of(key.type().schema(), reference("drawn")))
                            : key.type().schema());
            property.put("description", capitalised(key.meaning()).replaceAll("\\[(.*?)]\\(.*?\\)", "$1"));
            properties.put(key.name(), resolve(property));
        }
        List<String> required =
                keys.stream().filter(Key::isRequired).map(Key::name).toList();
        return new TreeMap<>(Map.of(
                "type", "object", "additionalProperties", false, "required", required, "properties", properties));
    }

    /** The op decides which keys a kernel has. */
    private Map<String, Object> kernel() {
        List<Object> cases = new ArrayList<>();
        for (Op op : Ops.ALL) {
            List<Key<?>> keys = new ArrayList<>(Ops.TABLE.keys());
            keys.addAll(op.keys().keys());
            keys.add(GivenTiling.KEY);
            reached.put(op.keys().name(), op.keys());
            definitions.put(op.keys().name(), mapping(keys));
            Map<String, Object> isOp = Map.of(
                    "properties",
                    Map.of(Ops.OP.name(), Map.of("const", op.name())),
                    "required",
                    op.equals(Ops.OP.fallback().orElseThrow()) ? List.of() : List.of(Ops.OP.name()));
            cases.add(resolve(Map.of("if", isOp, "then", reference(op.keys().name()))));
        }
        return new TreeMap<>(Map.of(
                "type",
                "object",
                "properties",
                Map.of(Ops.OP.name(), resolve(Ops.OP.type().schema())),
                "allOf",
                cases));
    }

    /** Sorts maps, and puts a reference in place of each table. */
    private Object resolve(Object piece) {
        if (piece instanceof KeyTable table) {
            if (reached.putIfAbsent(table.name(), table) == null) {
                definitions.put(table.name(), table == Ops.TABLE ? kernel() : mapping(table.keys()));
            }
            return reference(table.name());
        }
        if (piece instanceof Map<?, ?> map) {
            Map<Object, Object> sorted = new TreeMap<>();
            map.forEach((name, value) -> sorted.put(name, resolve(value)));
            return sorted;
        }
        return piece instanceof List<?> list ? list.stream().map(this::resolve).toList() : piece;
    }

    private static Map<String, Object> reference(String definition) {
        return Map.of("$ref", "#/definitions/" + definition);
    }

    private static Map<String, Object> requiring(Key<?> key) {
        return Map.of("required", List.of(key.name()));
    }

    private static String layOut(Object piece, String indent, boolean inline) {
        String inner = inline ? "" : "\n" + indent + "  ";
        String separator = inline ? ", " : "," + inner;
        String end = inline ? "" : "\n" + indent;
        if (piece instanceof Map<?, ?> map) {
            boolean isKey = map.containsKey("description") && !map.containsKey("$schema");
            if (!inline && (isKey || map.containsKey("if") || map.size() == 1)) {
                return layOut(piece, indent, true);
            }
            return map.entrySet().stream()
                    .map(entry -> JSONObject.quote(entry.getKey().toString()) + ": "
                            + layOut(entry.getValue(), indent + "  ", inline))
                    .collect(Collectors.joining(separator, "{" + inner, end + "}"));
        }
        if (piece instanceof List<?> list) {
            if (!inline && list.stream().allMatch(String.class::isInstance)) {
                return layOut(piece, indent, true);
            }
            return list.stream()
                    .map(item -> layOut(item, indent + "  ", inline))
                    .collect(Collectors.joining(separator, "[" + inner, end + "]"));
        }
        return JSONObject.valueToString(piece);
    }
}
