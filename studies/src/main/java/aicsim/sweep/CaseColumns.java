package aicsim.sweep;

import aicsim.input.InputException;
import aicsim.input.Key;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.kernel.collective.Interconnect;
import aicsim.kernel.matmul.MatmulOp;
import aicsim.scenario.Overrides;
import aicsim.table.Header;
import aicsim.table.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the columns of a table of cases mean. Each is a key, by our name or a common one, or it only passes through. */
final class CaseColumns {
    private static final Pattern NEVER_KEYS =
            Pattern.compile("id|scenario|source|pair|note|predicted_us|measured_.*|x_.*");

    /** A row has no second collective to share a link with, and people's tables keep addresses under that name. */
    private static final List<String> KEYS = Stream.concat(
                    Overrides.caseKeys().stream(), Overrides.serveKeys().keySet().stream())
            .filter(key -> !key.equals(Interconnect.LINK.name()))
            .toList();

    private static final int NAMES_SHOWN = 20;

    /** What other people's tables call a key. */
    private static final Map<Key<?>, List<String>> OTHER_NAMES = Map.of(
            MatmulOp.BATCH, List.of("b", "bs", "batch size", "batches", "batch count", "batch num", "批大小"),
            MatmulOp.DTYPE,
                    List.of(
                            "data type",
                            "precision",
                            "in dtype",
                            "dtype in",
                            "input dtype",
                            "input type",
                            "input data type",
                            "a dtype",
                            "dtype a",
                            "数据类型"),
            MatmulOp.DTYPE_B, List.of("b dtype", "w dtype", "weight dtype", "weight type", "weight data type"),
            MatmulOp.DTYPE_OUT,
                    List.of("out dtype", "output dtype", "output type", "output data type", "c dtype", "dtype c"));

    private static final Map<String, String> KEY_BY_OTHER_NAME = OTHER_NAMES.entrySet().stream()
            .flatMap(key -> key.getValue().stream()
                    .map(name -> Map.entry(Header.fold(name), key.getKey().name())))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private final Header header;
    private final Map<String, String> columnByKey = new LinkedHashMap<>();

    /** Another name counts only where it is the one column that could be the key. */
    CaseColumns(Header header) {
        this.header = header;
        Map<Optional<String>, List<String>> byMeaning =
                header.names().stream().collect(Collectors.groupingBy(CaseColumns::keyCalled));
        for (String key : KEYS) {
            List<String> others = byMeaning.getOrDefault(Optional.of(key), List.of());
            if (header.has(key)) {
                columnByKey.put(key, header.names().get(header.indexOf(key)));
            } else if (others.size() == 1) {
                columnByKey.put(key, others.get(0));
            }
        }
        // Where no row can have the mapping, such a name is the table's own, as a tracker's params.lr is.
        for (String name : header.names()) {
            Overrides.enclosingKey(name)
                    .filter(outer -> header.has(outer) || header.has(CaseTable.SCENARIO))
                    .ifPresent(outer -> columnByKey.put(name, name));
        }
    }

    /** How many keys the header has by our names. */
    static long keysIn(Header header) {
        return KEYS.stream().filter(header::has).count()
                + (header.has(CaseTable.SCENARIO)
                        ? header.names().stream()
                                .flatMap(name -> Overrides.enclosingKey(name).stream())
                                .count()
                        : 0);
    }

    /** For each key that has a column, the header's name for it. */
    Map<String, String> byKey() {
        return Collections.unmodifiableMap(columnByKey);
    }

    /** Whether the key's column has another name, and so may hold something else after all. */
    boolean isGuessed(String key) {
        return !header.has(key);
    }

    /** The cell of a guessed column, if it reads as the key. */
    static Optional<Value> read(Row row, String column, String name) {
        Key<?> key = OTHER_NAMES.keySet().stream()
                .filter(known -> known.name().equals(name))
                .findFirst()
                .orElseThrow();
        try {
            Optional<Value> cell = key.type().isSize() ? row.wholeNumber(column) : row.get(column);
            cell.ifPresent(key.type()::read);
            return cell.map(value -> value.under(name));
        } catch (InputException somethingElse) {
            return Optional.empty();
        }
    }

    /** Says how other names were taken, and which columns do nothing, apart from those that the caller accounts for. */
    List<String> warnings(Predicate<String> isAccountedFor) {
        List<String> absent =
                KEYS.stream().filter(key -> !columnByKey.containsKey(key)).toList();
        List<String> warnings = new ArrayList<>();
        List<String> idle = new ArrayList<>();
        for (String name : header.names()) {
            Optional<String> key = keyCalled(name);
            String column = "column " + Names.quote(name);
            if (key.isPresent()) {
                warnings.add(column + howTaken(name, key.get()));
            } else if (!columnByKey.containsValue(name) && !isUsersOwn(name) && !isAccountedFor.test(name)) {
                meant(Names.lower(name), absent)
                        .ifPresentOrElse(
                                near -> warnings.add(
                                        column + " is not a key, so it has no effect; did you mean '" + near + "'?"),
                                () -> idle.add(Names.quote(name)));
            }
        }
        if (!idle.isEmpty()) {
            warnings.add((idle.size() == 1
                            ? "this column is not a key, so it has"
                            : "these columns are not keys, so they have")
                    + " no effect: "
                    + idle.stream().limit(NAMES_SHOWN).collect(Collectors.joining(", "))
                    + (idle.size() > NAMES_SHOWN ? " and " + (idle.size() - NAMES_SHOWN) + " more" : "")
                    + "; start a name with x_ to mark it as your own");
        }
        return warnings.stream()
                .distinct()
                .map(warning -> header.place() + ": " + warning)
                .toList();
    }

    private String howTaken(String name, String key) {
        String taken = columnByKey.get(key);
        if (name.equals(taken)) {
            return " is taken as " + key + "; if it is something else, start its name with x_";
        }
        return taken == null
                ? " has no effect, since another column could be " + key + " too; name one of them " + key
                : " has no effect, since column " + Names.quote(taken) + " gives " + key;
    }

    private static Optional<String> keyCalled(String name) {
        return Optional.ofNullable(KEY_BY_OTHER_NAME.get(Header.fold(name)));
    }

    private static boolean isUsersOwn(String name) {
        return name.isEmpty()
                || NEVER_KEYS.matcher(Names.lower(name).replace(' ', '_')).matches();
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
