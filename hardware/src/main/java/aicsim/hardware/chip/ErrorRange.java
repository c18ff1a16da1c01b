package aicsim.hardware.chip;

import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.input.Type;
import aicsim.input.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Eight in ten real kernels of one op and length take from {@code low} to {@code high} times their simulated time. */
public record ErrorRange(String op, Length length, double low, double high) {
    /** No range reaches further, either way. */
    public static final double WIDEST = 1000;

    private static final KeyTable TABLE = new KeyTable("chip_range");
    private static final Key<String> OP = TABLE.required("op", Type.TEXT, "The op of the kernels");
    private static final Key<Length> LENGTH = TABLE.required(
            "length", Type.choice(Length.class), "A kernel is long from a simulated " + Length.LONG_US + " µs");
    private static final Key<Double> LOW =
            TABLE.required("low", Type.measure(Quantity.NUMBER, 1 / WIDEST, 1), "`time_low_us` over `time_us`");
    private static final Key<Double> HIGH =
            TABLE.required("high", Type.measure(Quantity.NUMBER, 1, WIDEST), "`time_high_us` over `time_us`");

    static final Type<List<ErrorRange>> LIST =
            Type.of(ErrorRange::readAll, "a list", Map.of("type", List.of("array", "null"), "items", TABLE));

    /** In a long kernel, the launch and the timer's noise hardly matter. */
    public enum Length {
        SHORT,
        LONG;

        public static final int LONG_US = 100;

        public static Length of(double timeUs) {
            return timeUs < LONG_US ? SHORT : LONG;
        }
    }

    private static List<ErrorRange> readAll(Value list) {
        List<ErrorRange> ranges = new ArrayList<>();
        for (Value item : list.asList()) {
            Fields keys = item.asFields().allowOnly(TABLE);
            ErrorRange range =
                    new ErrorRange(Names.lower(keys.read(OP)), keys.read(LENGTH), keys.read(LOW), keys.read(HIGH));
            if (ranges.stream().anyMatch(earlier -> earlier.isOf(range.op, range.length))) {
                throw keys.error(OP, Names.quote(range.op) + " has two ranges of this length");
            }
            ranges.add(range);
        }
        return ranges;
    }

    boolean isOf(String otherOp, Length otherLength) {
        return op.equals(otherOp) && length == otherLength;
    }

    /** As a chip file has it. */
    public Map<String, Object> toPlain() {
        Map<String, Object> plain = new LinkedHashMap<>();
        plain.put(OP.name(), op);
        plain.put(LENGTH.name(), Names.of(length));
        plain.put(LOW.name(), low);
        plain.put(HIGH.name(), high);
        return plain;
    }
}
