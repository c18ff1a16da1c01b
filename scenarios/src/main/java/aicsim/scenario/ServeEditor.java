package aicsim.scenario;

import static aicsim.serve.ServeKeys.PREFIX;

import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.serve.ServeKeys;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Writes the overrides {@code serve.KEY} and {@code serve.KEY.INNER} into a scenario's {@code serve}. */
final class ServeEditor {

    static final Map<String, Key<?>> KEYS = keys();

    private ServeEditor() {}

    /** Refuses a key that a served model lacks, and suggests the one that was meant. */
    static void requireKnown(Overrides overrides) {
        for (Value value : overrides.values()) {
            String key = value.key();
            if (!KEYS.containsKey(key) && !Overrides.SCENARIO_KEYS.contains(key) && !Overrides.isChipKey(key)) {
                String bare = key.startsWith(PREFIX) ? key.substring(PREFIX.length()) : key;
                String meant = KEYS.keySet().stream()
                        .filter(known -> known.endsWith("." + bare))
                        .findFirst()
                        .orElse(PREFIX + bare);
                throw value.error("a served model has no such key; "
                        + (KEYS.containsKey(meant)
                                ? "did you mean '" + meant + "'?"
                                : Names.hint(meant, KEYS.keySet())));
            }
        }
    }

    static Fields edit(Fields serve, Overrides overrides) {
        Fields edited = serve;
        for (Value value : overrides.values()) {
            String key = value.key();
            if (KEYS.containsKey(key)) {
                edited = edited.withAt(key.substring(PREFIX.length()), value);
            }
        }
        return edited;
    }

    /** A path that an override gives starts from the table or the sweep that has it, or else the working directory. */
    static Path folder(Key<?> key, Overrides overrides, Path ofScenario) {
        return overrides.values().stream()
                .filter(value -> value.key().equals(PREFIX + key) || value.key().equals(PREFIX + key + ".file"))
                .reduce((earlier, later) -> later)
                .map(value -> Documents.folderOf(value.place()))
                .orElse(ofScenario);
    }

    private static Map<String, Key<?>> keys() {
        Map<String, Key<?>> keys = new LinkedHashMap<>();
        for (Key<?> key : ServeKeys.TABLE.keys()) {
            keys.put(PREFIX + key, key);
            Optional.ofNullable(ServeKeys.nested().get(key))
                    .ifPresent(table -> table.keys().forEach(inner -> keys.put(PREFIX + key + "." + inner, inner)));
        }
        return Collections.unmodifiableMap(keys);
    }
}
