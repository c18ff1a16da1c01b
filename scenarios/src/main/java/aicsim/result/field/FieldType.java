package aicsim.result.field;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * The type or unit of a field whose Java value is a {@code V}.
 *
 * @param title as the docs name it
 * @param toPlain gives the value as maps, lists, streams and scalars
 */
record FieldType<V>(String title, BiFunction<V, Output, Object> toPlain) {
    static final FieldType<String> TEXT = plain("text");
    static final FieldType<Boolean> BOOLEAN = plain("boolean");
    static final FieldType<Number> INTEGER = plain("integer");
    static final FieldType<Double> RATIO = plain("ratio");
    static final FieldType<Double> MICROS = plain("µs");
    static final FieldType<Long> BYTES = plain("bytes");
    static final FieldType<Double> BYTES_PER_SECOND = plain("B/s");
    static final FieldType<Double> TFLOPS = plain("TFLOPS");
    static final FieldType<Map<?, Double>> MICROS_BY_NAME = plain("µs by name");
    static final FieldType<List<?>> LIST = plain("list");
    static final FieldType<Map<String, ?>> OBJECT = plain("object");

    private static <V> FieldType<V> plain(String title) {
        return new FieldType<>(title, (value, output) -> value);
    }

    /** Each item is made only when it is written, so a list of any length takes the memory of one item. */
    FieldType<List<V>> list() {
        return new FieldType<>(
                "list of " + title, (items, output) -> items.stream().map(item -> toPlain.apply(item, output)));
    }

    FieldType<Map<?, V>> byName() {
        return new FieldType<>(title + " by name", (values, output) -> {
            Map<Object, Object> plain = new LinkedHashMap<>();
            values.forEach((name, value) -> plain.put(name, toPlain.apply(value, output)));
            return plain;
        });
    }
}
