package aicsim.profile;

import static java.util.Objects.requireNonNull;

import aicsim.input.InputException;
import aicsim.input.Quantity;
import aicsim.input.Value;
import aicsim.table.Header;
import aicsim.table.Row;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** One row of an export, by {@link Column}. What the profiler writes for "not collected" is absent, never zero. */
record Cells(Row row, Map<Column, String> names) {
    private static final Pattern ABSENT = Pattern.compile("(?i)|#?N/?A|NULL|NaN|None|-");
    private static final double MAX_NUMBER = 1e20;
    private static final Set<String> VECTOR_CORES = Set.of("aivectorcore", "aiv", "mixaiv");

    static Map<Column, String> namesIn(Header header) {
        Map<Column, String> names = new EnumMap<>(Column.class);
        for (Column column : Column.values()) {
            names.put(column, column.nameIn(header));
        }
        return names;
    }

    /** Empty if it is absent. */
    String text(Column column) {
        String text = written(column);
        return ABSENT.matcher(text).matches() ? "" : text;
    }

    String written(Column column) {
        return Value.text(row.place(), "", row.text(name(column))).asText();
    }

    Optional<Double> number(Column column) {
        return text(column).isEmpty()
                ? Optional.empty()
                : row.number(name(column)).map(value -> value.as(Quantity.NUMBER, 0, MAX_NUMBER));
    }

    /** For a figure that only labels a row, or that must not fail while the row's own fault is being told. */
    Optional<Double> numberIfReadable(Column column) {
        try {
            return number(column);
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    /** An empty cell of shapes is a scalar, so only a mark such as N/A says that there are none. */
    boolean isMarkedAbsent(Column column) {
        return !row.header().has(name(column))
                || (text(column).isEmpty() && !written(column).isEmpty());
    }

    Optional<Double> positive(Column column) {
        return number(column).filter(number -> number > 0);
    }

    /** A step, stream or device. A column with gaps comes back from pandas as 1.0, 2.0 and so on. */
    String id(Column column) {
        String text = text(column);
        return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
    }

    /** The kind of core that ran it, folded. */
    String core() {
        return Header.fold(text(Column.CORE));
    }

    boolean ranOnVectorCores() {
        return VECTOR_CORES.contains(core());
    }

    boolean ranOnCubeCoresAlone() {
        return core().equals("aicore");
    }

    String name(Column column) {
        return requireNonNull(names.get(column));
    }
}
