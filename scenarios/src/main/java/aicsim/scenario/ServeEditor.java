package aicsim.scenario;

import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.serve.ServeKeys;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes the overrides {@code serve.KEY} and {@code serve.KEY.INNER} into a scenario's {@code serve}. */
final class ServeEditor {
    static final String PREFIX = "serve.";

    static final List<String> KEYS = Stream.concat(
                    ServeKeys.TABLE.names().stream(),
                    ServeKeys.nested().entrySet().stream()
                            .flatMap(outer ->
                                    outer.getValue().names().stream().map(inner -> outer.getKey() + "." + inner))
                            .sorted())
            .map(PREFIX::concat)
            .toList();

    private ServeEditor() {}

    /** Refuses a key that a served model lacks, and suggests the one that was meant. */
    static void requireKnown(Overrides overrides) {
        for (Value value : overrides.values()) {
            String key = value.key();
            if (!KEYS.contains(key) && !Overrides.SCENARIO_KEYS.contains(key) && !Overrides.isChipKey(key)) {
                String bare = key.startsWith(PREFIX) ? key.substring(PREFIX.length()) : key;
                String meant = KEYS.stream()
                        .filter(known -> known.endsWith("." + bare))
                        .findFirst()
                        .orElse(PREFIX + bare);
                throw value.error("a served model has no such key; "
                        + (KEYS.contains(meant) ? "did you mean '" + meant + "'?" : Names.hint(meant, KEYS)));
            }
        }
    }

    static Fields edit(Fields serve, Overrides overrides) {
        Fields edited = serve;
        for (Value value : overrides.values()) {
            String key = value.key();
            if (KEYS.contains(key)) {
                edited = write(edited, key.substring(PREFIX.length()), value);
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

    private static Fields write(Fields serve, String key, Value value) {
        int dot = key.indexOf('.');
        if (dot < 0) {
            return serve.with(value.under(key));
        }
        String outer = key.substring(0, dot);
        String inner = key.substring(dot + 1);
        Fields mapping = serve.get(outer)
                .orElse(Value.mapping(value.place(), outer, Map.of()))
                .asFields();
        return serve.with(mapping.with(value.under(inner)).toValue());
    }
}
