package aicsim.result.field;

import static aicsim.result.field.FieldType.MICROS;
import static aicsim.result.field.FieldType.TEXT;

import aicsim.result.TimeRange;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The fields that go with a {@code time_us}. */
public final class RangeFields {
    private RangeFields() {}

    /** For JSON that no table declares. */
    public static Map<String, Object> of(Optional<TimeRange> range) {
        FieldTable<Optional<TimeRange>> table = new FieldTable<>("range");
        addTo(table, Function.identity());
        return table.of(range, Output.JSON);
    }

    static <T> void addTo(FieldTable<T> table, Function<T, Optional<TimeRange>> range, Output... outputs) {
        table.optional(
                "time_low_us",
                MICROS,
                subject -> range.apply(subject).map(TimeRange::lowUs),
                "The [range](results.md#ranges) in which 8 in 10 real times fall starts here",
                outputs);
        table.optional(
                "time_high_us",
                MICROS,
                subject -> range.apply(subject).map(TimeRange::highUs),
                "It ends here",
                outputs);
        table.add(
                "time_range",
                TEXT,
                subject -> range.apply(subject).isPresent() ? "checked" : "unchecked",
                "`checked`, or `unchecked` if there is no range",
                outputs);
    }
}
