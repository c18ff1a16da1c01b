package aicsim.input;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keys with their values, in the order written. A key with a blank value counts as absent. Immutable.
 *
 * <p>Where a {@link Reading} tracks them, to ask for a key's value is to say that it acts; {@link #has} says nothing.
 */
public final class Fields {
    private final Place place;
    private final String key;
    private final Map<String, Value> entries;

    private final Reading.@Nullable Page notes;

    Fields(Place place, String key, Map<String, Value> entries) {
        this(place, key, entries, null);
    }

    private Fields(Place place, String key, Map<String, Value> entries, Reading.@Nullable Page notes) {
        this.notes = notes;
        this.place = place;
        this.key = key;
        this.entries = entries;
    }

    /** Fields from plain maps, lists, numbers, booleans and strings. */
    public static Fields of(Place place, Map<String, ?> plain) {
        return Value.ofPlain(place, "", plain).asFields();
    }

    public static Fields empty(Place place) {
        return new Fields(place, "", Map.of());
    }

    public Place place() {
        return place;
    }

    /** Refuses any other key, and suggests the nearest. */
    public Fields allowOnly(Collection<String> known) {
        entries.forEach((name, value) -> {
            if (!known.contains(name)) {
                String hint = TypingSlips.remedy(name).orElseGet(() -> Names.hint(name, known));
                throw value.place().error("unknown key " + Names.quote(name) + "; " + hint);
            }
        });
        return this;
    }

    public Fields allowOnly(KeyTable known) {
        return allowOnly(known.names());
    }

    public Fields allowOnly(Key<?>... known) {
        return allowOnly(Stream.of(known).map(Key::name).toList());
    }

    /** The key's value, or else its default; it is required if it has none. */
    public <T> T read(Key<T> key) {
        return get(key).or(key::fallback).orElseThrow(() -> error(key, "is required"));
    }

    /** The key's value, if one was written. */
    public <T> Optional<T> get(Key<T> key) {
        return written(key).map(key.type()::read);
    }

    /** The key's value as it stands in the input, with its place. */
    public Optional<Value> written(Key<?> key) {
        return get(key.name());
    }

    public boolean has(Key<?> key) {
        return has(key.name());
    }

    public InputException error(Key<?> key, String cause) {
        return error(key.name(), cause);
    }

    /**
     * Says that the key has no effect, even if its value has been read to check it.
     *
     * @param why goes on from "KEY has no effect", as in "without a group_list"
     */
    public void setAside(Key<?> key, String why) {
        setAside(key.name(), why);
    }

    public void setAside(String name, String why) {
        if (notes != null) {
            notes.setAside(name, why);
        }
    }

    /** These fields, for a look at their values that does not count as acting on them. */
    public Fields untracked() {
        return new Fields(place, key, entries);
    }

    Fields notedOn(Reading.Page page) {
        entries.values().forEach(page::add);
        return new Fields(place, key, entries, page);
    }

    /** Like the other methods that take a name, this is for formats whose keys are not ours to declare. */
    public Optional<Value> get(String name) {
        Value value = entries.get(name);
        return value == null || value.isBlank() ? Optional.empty() : Optional.of(handed(value));
    }

    public boolean has(String name) {
        Value value = entries.get(name);
        return value != null && !value.isBlank();
    }

    public Value require(String name) {
        return get(name).orElseThrow(() -> error(name, "is required"));
    }

    public Optional<Integer> integer(String name, int min, int max) {
        return get(name).map(value -> value.asInt(min, max));
    }

    public Optional<Boolean> flag(String name) {
        return get(name).map(Value::asBoolean);
    }

    public Optional<String> text(String name) {
        return get(name).map(Value::asText);
    }

    /** Every key, blank ones included. */
    public Set<String> keys() {
        return Collections.unmodifiableSet(entries.keySet());
    }

    /** The values that are not blank. Each knows its key. */
    public List<Value> values() {
        return entries.values().stream()
                .filter(value -> !value.isBlank())
                .map(this::handed)
                .toList();
    }

    /** An error about a key: at its line if it was written, and otherwise where these fields begin. */
    public InputException error(String name, String cause) {
        Value value = entries.get(name);
        return (value == null ? place : value.place()).error(name + ": " + cause);
    }

    /** These fields, with the value added under its key or replacing what was there. */
    public Fields with(Value value) {
        Map<String, Value> changed = new LinkedHashMap<>(entries);
        changed.put(value.key(), value);
        if (notes != null) {
            notes.add(value);
        }
        return new Fields(place, key, changed, notes);
    }

    /** With a value at a path such as {@code requests.count}. A mapping that is missing on the way is made. */
    public Fields withAt(String path, Value value) {
        String[] parts = path.split("\\.", 2);
        if (parts.length == 1) {
            return with(value.under(path));
        }
        Value inner = get(parts[0]).orElse(Value.mapping(value.place(), parts[0], Map.of()));
        return with(inner.asFields().withAt(parts[1], value).toValue());
    }

    public Fields without(Key<?>... keys) {
        return without(Stream.of(keys).map(Key::name).toList());
    }

    public Fields without(Collection<String> names) {
        Map<String, Value> changed = new LinkedHashMap<>(entries);
        changed.keySet().removeAll(names);
        return new Fields(place, key, changed, notes);
    }

    public Value toValue() {
        return Value.mapping(place, key, entries);
    }

    public Map<String, Object> toPlain() {
        Map<String, Object> plain = new LinkedHashMap<>();
        untracked().values().forEach(value -> plain.put(value.key(), value.toPlain()));
        return plain;
    }

    private Value handed(Value value) {
        return notes == null ? value : notes.hand(value);
    }
}
