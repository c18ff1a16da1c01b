package aicsim.kernel.program;

import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.Names;
import aicsim.input.Value;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** What a program declares by name under one key, such as its flags, and which of those its instructions name. */
final class Section<T> {
    private final Fields kernel;
    private final String key;
    private final Optional<Fields> written;
    private final Map<String, T> byName = new LinkedHashMap<>();
    private final Set<String> named = new HashSet<>();

    /** @param reader is given each entry with its number, from 0 */
    Section(Fields kernel, Key<Fields> key, BiFunction<Integer, Value, T> reader) {
        this.kernel = kernel.untracked();
        this.key = key.name();
        this.written = kernel.get(key);
        for (Value entry : written.map(Fields::values).orElse(List.of())) {
            byName.put(Identifiers.name(entry.key(), entry), reader.apply(byName.size(), entry));
        }
    }

    T find(Value name) {
        named.add(name.asText());
        if (!byName.containsKey(name.asText())) {
            for (Value other : kernel.values()) {
                if (other.isMapping() && other.asFields().has(name.asText())) {
                    throw name.error(Names.quote(name.asText()) + " is not under '" + key + "', but under '"
                            + other.key() + "'");
                }
            }
        }
        return Identifiers.find(byName, name, key);
    }

    /** In the order of their numbers. */
    List<T> all() {
        return List.copyOf(byName.values());
    }

    /** To be called after the last instruction. */
    void setAsideUnnamed(String why) {
        written.ifPresent(entries -> byName.keySet().stream()
                .filter(name -> !named.contains(name))
                .forEach(name -> entries.setAside(name, why)));
    }
}
