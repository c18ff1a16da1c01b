package aicsim.compare;

import java.math.BigDecimal;
import java.util.OptionalDouble;

/**
 * One field that differs between two results.
 *
 * @param path its place in the JSON, with streams and kernels by name
 * @param before as text; empty where a result lacks the field
 */
public record Change(String path, Kind kind, String before, String after) {
    /** What the field says. */
    public enum Kind {
        /** Part of the scenario. */
        INPUT,
        /** The time of the run, a stream or a kernel, or a request latency with enough samples behind it. */
        TIME,
        /** What explains a time at a glance: the bound, the tiling, the slowdown, the run's traffic. */
        REASON,
        DETAIL
    }

    /** By how many percent a number grew. */
    public OptionalDouble percent() {
        try {
            double from = new BigDecimal(before).doubleValue();
            return from == 0
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(100 * (new BigDecimal(after).doubleValue() - from) / Math.abs(from));
        } catch (NumberFormatException notNumbers) {
            return OptionalDouble.empty();
        }
    }

    public boolean isRegression(double thresholdPercent) {
        return kind == Kind.TIME && percent().orElse(0) > thresholdPercent;
    }
}
