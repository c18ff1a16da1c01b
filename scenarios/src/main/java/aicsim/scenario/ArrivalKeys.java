package aicsim.scenario;

import aicsim.core.Picos;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Quantity;
import aicsim.input.Type;
import aicsim.input.Value;
import java.util.Map;
import java.util.TreeMap;

/** The keys of a stream's {@code arrivals}. */
final class ArrivalKeys {
    static final Map<String, Double> PICOS_PER_UNIT = new TreeMap<>(Map.of("ns", 1e3, "us", 1e6, "ms", 1e9, "s", 1e12));

    enum Kind {
        FIXED,
        POISSON,
        CLOSED_LOOP,
        REPLAY
    }

    static final KeyTable TABLE = new KeyTable("arrivals");
    static final Key<Kind> PROCESS = TABLE.required("process", Type.choice(Kind.class), "How requests arrive");
    static final Key<Integer> COUNT =
            TABLE.optional("count", Type.whole(1, 1_000_000_000), "required, except by `replay`", "Requests in all");
    static final Key<Double> RATE = TABLE.optional(
            "rate", Type.measure(Quantity.RATE, 1e-3, 1e12), "", "For `fixed` and `poisson`: the mean rate");
    static final Key<Double> PERIOD = TABLE.optional(
            "period",
            Type.measure(Quantity.DURATION, 1, (double) Picos.HORIZON),
            "",
            "In place of `rate`: the mean time between arrivals");
    static final Key<Integer> CLIENTS = TABLE.withDefault(
            "clients", Type.whole(1, 100_000), 1, "For `closed_loop`: how many requests can be under way");
    static final Key<Long> THINK =
            TABLE.withDefault("think", Type.TIME, 0L, "For `closed_loop`: from a client's answer to its next request");
    static final Key<Value> FILE = TABLE.optional(
            "file", Type.asWritten("a path", Type.TEXT.schema()), "", "For `replay`: a table of arrival times");
    static final Key<String> COLUMN = TABLE.optional(
            "column", Type.TEXT, "one such as `time_us` or `Arrival (ms)`", "The table's column of times");
    static final Key<Double> UNIT =
            TABLE.optional("unit", Type.choice(PICOS_PER_UNIT), "that in the column's name", "The unit of those times");
    static final Key<Value> TIMES_US = TABLE.optional(
            "times_us",
            Type.asWritten("a list", Type.json("array", "string", "number")),
            "",
            "In place of `file`: the times themselves");

    private ArrivalKeys() {}
}
