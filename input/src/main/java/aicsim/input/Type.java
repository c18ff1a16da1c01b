package aicsim.input;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The values that a {@link Key} takes: how one is read and written, and how the manual and the schema describe them.
 *
 * @param speller gives the plain number, boolean or text that reads back as the value
 * @param inWords for the manual, in Markdown
 * @param schema a piece of JSON Schema, in which a {@link KeyTable} stands for a mapping of its keys
 * @param isSize a stream may draw the value anew for each request
 */
public record Type<T>(
        Function<Value, T> reader,
        Function<T, Object> speller,
        String inWords,
        Map<String, Object> schema,
        boolean isSize) {
    private static final String NONE = "none";

    public static final Type<String> TEXT = of(Value::asText, "text", json("string", "number"));
    public static final Type<Boolean> FLAG =
            of(Value::asBoolean, "`true`, `false`", json("boolean", "string", "integer"));

    /** In picoseconds. */
    public static final Type<Long> TIME = of(Value::asPicos, Quantity.DURATION.example(), json("string", "number"))
            .speltBy(picos -> picos == 0 ? "0" : picos + "ps");

    /** One name, which may have spaces in it, or a list of names. */
    public static final Type<List<Value>> NAMES = Type.<List<Value>>of(
                    names -> names.isText() ? List.of(names) : names.asList(),
                    "a name, or a list",
                    json("string", "integer", "array"))
            .speltBy(names -> names.stream().map(Value::asText).toList());

    public static <T> Type<T> of(Function<Value, T> reader, String inWords, Map<String, Object> schema) {
        return new Type<>(reader, value -> value, inWords, schema, false);
    }

    /** For a value that only its reader can make sense of, since that depends on the chip or on other keys. */
    public static Type<Value> asWritten(String inWords, Map<String, Object> schema) {
        return of(value -> value, inWords, schema).speltBy(Value::toPlain);
    }

    public static Type<Fields> mapping(String inWords, Map<String, Object> schema) {
        return of(Value::asFields, inWords, schema).speltBy(Fields::toPlain);
    }

    public static Type<Integer> whole(int min, int max) {
        return of(value -> value.asInt(min, max), range(min, max), atLeast(min));
    }

    public static Type<Long> wholeLong(long min, long max) {
        return of(value -> value.asLong(min, max), range(min, max), atLeast(min));
    }

    /** In the quantity's base unit. */
    public static Type<Double> measure(Quantity quantity, double min, double max) {
        String inWords =
                quantity == Quantity.NUMBER ? quantity.format(min) + " to " + quantity.format(max) : quantity.example();
        return of(value -> value.as(quantity, min, max), inWords, json("number", "string"));
    }

    public static <E extends Enum<E>> Type<E> choice(Class<E> choices) {
        return choice(Names.byName(choices));
    }

    /** The names must be in lower case. Of several for one choice, the first is written. */
    public static <T> Type<T> choice(Map<String, T> byName) {
        Map<T, String> names = new LinkedHashMap<>();
        byName.forEach((name, choice) -> names.putIfAbsent(choice, name));
        // JSON Schema cannot ignore case, so it lets pass whatever has a capital.
        Map<String, Object> capitals = Map.of("type", List.of("string", "null"), "pattern", "[A-Z]");
        Map<String, Object> schema = Map.of("anyOf", List.of(Map.of("enum", List.copyOf(byName.keySet())), capitals));
        return of(value -> value.asChoice(byName), inCode(names.values()), schema)
                .speltBy(choice -> String.valueOf(names.get(choice)));
    }

    /** A name that has other spellings too, which the reader knows. */
    public static <T> Type<T> named(Function<Value, T> reader, List<String> usual) {
        return of(reader, inCode(usual), Map.of("type", List.of("string", "null"), "examples", usual))
                .speltBy(value -> Names.lower(value.toString()));
    }

    /** The schema of any of these JSON types, or of an empty value. */
    public static Map<String, Object> json(String... types) {
        String[] orNull = Arrays.copyOf(types, types.length + 1);
        orNull[types.length] = "null";
        return Map.of("type", List.of(orNull));
    }

    /** A list of such values, which may be written as text with spaces or commas between them. */
    public Type<List<T>> list() {
        return of(
                        value -> value.asList().stream().map(reader).toList(),
                        "a list, each " + inWords,
                        json("array", "string", "number"))
                .speltBy(items ->
                        items.stream().map(speller).map(Object::toString).collect(Collectors.joining(" ")));
    }

    /** Such a value, or the word {@code none}. */
    public Type<Optional<T>> orNone() {
        return Type.<Optional<T>>of(
                        value -> value.isText() && Names.lower(value.asText()).equals(NONE)
                                ? Optional.empty()
                                : Optional.of(read(value)),
                        inWords + ", or `" + NONE + "`",
                        schema)
                .speltBy(found -> found.map(speller).orElse(NONE));
    }

    public Type<T> speltBy(Function<T, Object> other) {
        return new Type<>(reader, other, inWords, schema, isSize);
    }

    public Type<T> describedAs(String words) {
        return new Type<>(reader, speller, words, schema, isSize);
    }

    public Type<T> withSchema(Map<String, Object> other) {
        return new Type<>(reader, speller, inWords, other, isSize);
    }

    public Type<T> asSize() {
        return new Type<>(reader, speller, inWords, schema, true);
    }

    Type<T> fixed() {
        return new Type<>(reader, speller, inWords, schema, false);
    }

    /** Whether its values are mappings, and nothing else. */
    public boolean isMapping() {
        Object kinds = schema.get("type");
        return "object".equals(kinds) || List.of("object", "null").equals(kinds);
    }

    public T read(Value value) {
        return reader.apply(value);
    }

    public Object spell(T value) {
        return speller.apply(value);
    }

    private static Map<String, Object> atLeast(long min) {
        List<String> types = List.of("integer", "string", "null");
        return min < 0 ? Map.of("type", types) : Map.of("type", types, "minimum", min);
    }

    /** A limit of a million or more is there to catch slips, and is told when it does. */
    private static String range(long min, long max) {
        return min < 0 ? "a whole number" : min + (max < 1_000_000 ? " to " + max : " or more");
    }

    private static String inCode(Collection<String> names) {
        return "`" + String.join("`, `", names) + "`";
    }
}
