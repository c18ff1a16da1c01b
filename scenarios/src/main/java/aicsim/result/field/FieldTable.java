package aicsim.result.field;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The fields of a {@code T}, in the order in which they are written. */
public final class FieldTable<T> {
    private final String title;
    private final List<Field<T>> fields = new ArrayList<>();

    FieldTable(String title) {
        this.title = title;
    }

    /** The fields that appear in an output. */
    public List<Field<T>> in(Output output) {
        return fields.stream().filter(field -> field.outputs().contains(output)).toList();
    }

    /** The subject's fields by name, in a new map. A list of objects in it is a lazy stream, to be read once. */
    public Map<String, Object> of(T subject, Output output) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (Field<T> field : in(output)) {
            field.of(subject, output).ifPresent(value -> values.put(field.name(), value));
        }
        return values;
    }

    /** The type of a field whose value is an object with these fields. */
    FieldType<T> type() {
        return new FieldType<>(title, this::of);
    }

    /** Declares a field. Unless {@code outputs} are given, it appears in JSON and on the page. */
    <V> void add(String name, FieldType<V> type, Function<T, V> getter, String meaning, Output... outputs) {
        optional(name, type, getter.andThen(Optional::of), meaning, outputs);
    }

    /** Declares a field that a subject may lack. JSON then leaves it out, and a sweep leaves its cell empty. */
    <V> void optional(
            String name, FieldType<V> type, Function<T, Optional<V>> getter, String meaning, Output... outputs) {
        fields.add(new Field<>(
                name,
                type.title(),
                meaning,
                outputs.length == 0 ? Set.of(Output.JSON, Output.PAGE) : Set.of(outputs),
                (subject, output) ->
                        getter.apply(subject).map(value -> type.toPlain().apply(value, output))));
    }

    /** Makes a column of a sweep from a field of one of the subject's parts, under the same name. */
    void column(Field<?> ofPart, Function<T, Optional<?>> getter, String meaning) {
        fields.add(new Field<>(
                ofPart.name(),
                ofPart.type(),
                meaning,
                Set.of(Output.SWEEP),
                (subject, output) -> getter.apply(subject)));
    }
}
