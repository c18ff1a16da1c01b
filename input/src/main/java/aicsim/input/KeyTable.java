package aicsim.input;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The keys of one kind of mapping. Declaring a key here makes it known to files, tables and {@code --set}, and gives it
 * its entry in the JSON Schema and its row in the manual. A table is filled while the class that owns it is initialised.
 */
public final class KeyTable {
    private final String name;
    private final Map<String, Key<?>> all = new LinkedHashMap<>();
    private final List<Key<?>> own = new ArrayList<>();

    /** The schema's definition and the manual's table go by this name. */
    public KeyTable(String name) {
        this.name = name;
    }

    public <T> Key<T> required(String key, Type<T> type, String meaning) {
        return declare(new Key<>(key, type, Optional.empty(), true, "required", meaning));
    }

    public <T> Key<T> withDefault(String key, Type<T> type, T fallback, String meaning) {
        return declare(new Key<>(key, type, Optional.of(fallback), false, "`" + type.spell(fallback) + "`", meaning));
    }

    /** A key that has no default, or one that its reader works out. */
    public <T> Key<T> optional(String key, Type<T> type, String defaultInWords, String meaning) {
        return declare(new Key<>(key, type, Optional.empty(), false, defaultInWords, meaning));
    }

    /** Accepts keys that another table declares. */
    public KeyTable including(List<? extends Key<?>> keys) {
        for (Key<?> key : keys) {
            if (all.putIfAbsent(key.name(), key) != null) {
                throw new IllegalArgumentException(name + " has " + key + " twice");
            }
        }
        return this;
    }

    public String name() {
        return name;
    }

    /** Every key that the mapping may have. */
    public List<Key<?>> keys() {
        return List.copyOf(all.values());
    }

    public List<String> names() {
        return List.copyOf(all.keySet());
    }

    /** Without the included ones. */
    public List<Key<?>> declared() {
        return Collections.unmodifiableList(own);
    }

    /** The names of those that a stream may draw anew for each request. */
    public List<String> sizes() {
        return all.values().stream()
                .filter(key -> key.type().isSize())
                .map(Key::name)
                .toList();
    }

    /** The schema of a mapping with these keys. */
    public Map<String, Object> schema() {
        return Map.of("allOf", List.of(this));
    }

    private <T> Key<T> declare(Key<T> key) {
        including(List.of(key));
        own.add(key);
        return key;
    }
}
