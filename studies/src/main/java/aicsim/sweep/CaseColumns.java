package aicsim.sweep;

import aicsim.input.Names;
import aicsim.scenario.Overrides;
import aicsim.table.Header;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the columns of a table of cases mean. Each is a key, or it is the user's own and passes through. */
final class CaseColumns {
    private static final Pattern NEVER_KEYS = Pattern.compile("id|source|pair|note|measured_.*|x_.*");
    private static final List<String> KEYS = Overrides.caseKeys();

    private CaseColumns() {}

    /** The keys that the header has, in our spelling. */
    static List<String> keysIn(Header header) {
        return KEYS.stream().filter(header::has).toList();
    }

    /** A warning for each column that passes through although it looks as if it were meant to be a key. */
    static List<String> warnings(Header header) {
        List<String> keys = keysIn(header);
        List<String> taken = Stream.concat(keys.stream(), ResultColumns.PLAIN.names().stream())
                .map(Header::fold)
                .toList();
        List<String> absent = KEYS.stream().filter(key -> !keys.contains(key)).toList();
        List<String> warnings = new ArrayList<>();
        for (String name : header.names()) {
            if (!taken.contains(Header.fold(name))
                    && !NEVER_KEYS.matcher(Names.lower(name)).matches()) {
                meant(Names.lower(name), absent)
                        .ifPresent(key -> warnings.add(header.place() + ": column " + Names.quote(name)
                                + " is not a key, so it has no effect; did you mean '" + key + "'?"));
            }
        }
        return warnings;
    }

    private static Optional<String> meant(String name, List<String> keys) {
        // Any name of one or two letters is a slip away from m, n or k.
        if (name.length() <= 2) {
            return Optional.empty();
        }
        List<String> words = List.of(name.split("[^a-z0-9]+", -1));
        return keys.stream()
                .filter(key -> Header.fold(key).equals(Header.fold("chip." + name)))
                .findFirst()
                .or(() -> Names.nearest(name, keys))
                .or(() -> keys.stream()
                        .filter(key -> key.length() > "name".length() && words.contains(key))
                        .findFirst())
                .or(() -> name.startsWith("chip.") ? Optional.of("chip.KEY") : Optional.empty());
    }
}
