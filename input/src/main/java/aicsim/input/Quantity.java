package aicsim.input;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A kind of measure and the units in which it may be written. Units ignore case. */
public enum Quantity {
    /** A number without a unit. */
    NUMBER("a number", Map.of("", 1.0)),
    /** Bytes. As in the vendor's documents, MB and MiB are both binary. */
    CAPACITY("a size such as 128MiB", capacities()),
    /** Bytes per second; TB/s is decimal. */
    BANDWIDTH("a bandwidth such as 7.5TB/s", bandwidths()),
    /** Hertz. */
    FREQUENCY("a frequency such as 1.65GHz", Map.of("", 1.0, "hz", 1.0, "khz", 1e3, "mhz", 1e6, "ghz", 1e9)),
    /** Picoseconds. The unit is required, as no default would be everyone's guess. */
    DURATION(
            "a time with its unit, such as 50us",
            Map.of("ps", 1.0, "ns", 1e3, "us", 1e6, "µs", 1e6, "μs", 1e6, "ms", 1e9, "s", 1e12)),
    /** Events per second. */
    RATE("a rate such as 2000/s", Map.of("", 1.0, "/s", 1.0, "hz", 1.0, "/ms", 1e3, "/us", 1e6));

    private static final Pattern MEASURE =
            Pattern.compile("([-+]?(?:\\d[\\d_]{0,39}\\.?\\d{0,40}|\\.\\d{1,40})(?:[eE][-+]?\\d{1,3})?)\\h*(\\S*)");

    /** Gb/s is gigabits to a network engineer, and must not pass for GB/s. */
    private static final Pattern BITS = Pattern.compile("[KMGT]b/s");

    private final String example;

    @SuppressWarnings("ImmutableEnumChecker") // Unmodifiable.
    private final Map<String, Double> units;

    Quantity(String example, Map<String, Double> units) {
        this.example = example;
        this.units = units;
    }

    /** What such a measure is, with an example. */
    public String example() {
        return example;
    }

    /** The exact value in the base unit; empty if the text is not a measure of this kind. */
    public Optional<BigDecimal> parse(String text) {
        Matcher measure = MEASURE.matcher(text);
        if (!measure.matches() || BITS.matcher(measure.group(2)).matches()) {
            return Optional.empty();
        }
        BigDecimal number = new BigDecimal(measure.group(1).replace("_", ""));
        if (number.signum() == 0 && measure.group(2).isEmpty()) {
            return Optional.of(number);
        }
        return Optional.ofNullable(units.get(Names.lower(measure.group(2))))
                .map(factor -> number.multiply(new BigDecimal(factor)));
    }

    /** A value in the base unit, as a person would write it. */
    public String format(double value) {
        return switch (this) {
            case NUMBER -> plain(value);
            case CAPACITY -> scaled(value, 1024, "B", "KiB", "MiB", "GiB", "TiB");
            case BANDWIDTH -> scaled(value, 1000, "B/s", "kB/s", "MB/s", "GB/s", "TB/s");
            case FREQUENCY -> scaled(value, 1000, "Hz", "kHz", "MHz", "GHz");
            case DURATION -> scaled(value, 1000, "ps", "ns", "us", "ms", "s");
            case RATE -> plain(value) + "/s";
        };
    }

    private static String scaled(double value, int step, String... names) {
        int unit = 0;
        for (; value >= step && unit < names.length - 1; unit++) {
            value /= step;
        }
        return plain(value) + " " + names[unit];
    }

    private static String plain(double value) {
        return new BigDecimal(value)
                .round(new MathContext(4))
                .stripTrailingZeros()
                .toPlainString();
    }

    private static Map<String, Double> capacities() {
        Map<String, Double> units = new HashMap<>(Map.of("", 1.0, "b", 1.0));
        double factor = 1;
        for (String prefix : List.of("k", "m", "g", "t")) {
            factor *= 1024;
            units.put(prefix + "b", factor);
            units.put(prefix + "ib", factor);
        }
        return Map.copyOf(units);
    }

    private static Map<String, Double> bandwidths() {
        Map<String, Double> units = new HashMap<>(Map.of("", 1.0, "b/s", 1.0));
        double decimal = 1;
        double binary = 1;
        for (String prefix : List.of("k", "m", "g", "t", "p")) {
            decimal *= 1000;
            binary *= 1024;
            units.put(prefix + "b/s", decimal);
            units.put(prefix + "ib/s", binary);
        }
        return Map.copyOf(units);
    }
}
