package aicsim.result.field;

import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * One field of a {@code T}, which is a run, a stream, a kernel or a part of one.
 *
 * @param type its type or unit, as the docs name it
 * @param meaning in Markdown, for a page in {@code docs}
 */
public record Field<T>(
        String name, String type, String meaning, Set<Output> outputs, BiFunction<T, Output, Optional<?>> getter) {

    public boolean isText() {
        return type.equals(FieldType.TEXT.title());
    }

    /** Empty if the subject lacks this field. */
    public Optional<?> of(T subject, Output output) {
        return getter.apply(subject, output);
    }
}
