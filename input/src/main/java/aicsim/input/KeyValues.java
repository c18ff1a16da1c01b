package aicsim.input;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keys with values that a program has chosen, in the order given: the typed way to write {@link Fields}. Immutable. */
public final class KeyValues {
    public static final KeyValues NONE = new KeyValues(Map.of());

    private record Entry(Object value, Object spelt) {}

    private final Map<String, Entry> entries;

    private KeyValues(Map<String, Entry> entries) {
        this.entries = entries;
    }

    public static <T> KeyValues of(Key<T> key, T value) {
        return NONE.with(key, value);
    }

    /** A key that is here already keeps its position. */
    public <T> KeyValues with(Key<T> key, T value) {
        return with(key.name(), new Entry(value, key.type().spell(value)));
    }

    public KeyValues with(Key<Long> key, long value) {
        return with(key, Long.valueOf(value));
    }

    /** Checks a user's value, and keeps it in the user's spelling and unit. */
    public KeyValues withWritten(Key<?> key, Value written) {
        return with(key.name(), new Entry(key.type().read(written), written.toPlain()));
    }

    /** These, and then others, which win. */
    public KeyValues and(KeyValues later) {
        Map<String, Entry> both = new LinkedHashMap<>(entries);
        both.putAll(later.entries);
        return new KeyValues(both);
    }

    /** Each of the first with each of the second. */
    public static List<KeyValues> cross(List<KeyValues> first, List<KeyValues> second) {
        return first.stream().flatMap(one -> second.stream().map(one::and)).toList();
    }

    /** Those that the table has, in its order. */
    public KeyValues inOrderOf(KeyTable table) {
        Map<String, Entry> ordered = new LinkedHashMap<>();
        table.names().forEach(name -> ordered.compute(name, (same, absent) -> entries.get(name)));
        return new KeyValues(ordered);
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    public boolean has(Key<?> key) {
        return entries.containsKey(key.name());
    }

    /** The value that was put under this key, or else its default. Another table's key of that name will not do. */
    @SuppressWarnings("unchecked") // A key takes only values of its own type.
    public <T> T get(Key<T> key) {
        Entry entry = entries.get(key.name());
        return entry == null ? key.fallback().orElseThrow() : (T) entry.value;
    }

    public Fields toFields(Place place) {
        return Fields.of(place, toPlain());
    }

    /** As numbers, booleans and strings, in a new map. */
    public Map<String, Object> toPlain() {
        Map<String, Object> plain = new LinkedHashMap<>();
        entries.forEach((name, entry) -> plain.put(name, entry.spelt));
        return plain;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof KeyValues values && entries.equals(values.entries);
    }

    @Override
    public int hashCode() {
        return entries.hashCode();
    }

    private KeyValues with(String name, Entry entry) {
        return and(new KeyValues(Map.of(name, entry)));
    }
}
