package aicsim.result;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Numbers as text that is the same on every JDK and in every locale, which {@code Double.toString} is not. */
public final class Decimals {
    private static final MathContext MOST_DIGITS = new MathContext(15);
    private static final MathContext CHARTED_DIGITS = new MathContext(5);
    private static final int MOST_PLACES = 9;

    private Decimals() {}

    /** For files: up to 15 digits and 9 places, with no exponent. A time in microseconds keeps its picoseconds. */
    public static String plain(double value) {
        BigDecimal exact = new BigDecimal(value);
        BigDecimal rounded = value == Math.rint(value) ? exact : exact.round(MOST_DIGITS);
        return rounded.setScale(MOST_PLACES, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }

    /** For the long series of a chart, which would otherwise fill a page with digits that nobody sees. */
    public static double charted(double value) {
        return new BigDecimal(value).round(CHARTED_DIGITS).doubleValue();
    }

    /** With so many places after the point. */
    public static String fixed(double value, int places) {
        return new BigDecimal(value).setScale(places, RoundingMode.HALF_EVEN).toPlainString();
    }

    /** For people: a time in microseconds, to about four digits. */
    public static String micros(double value) {
        return fixed(value, Math.abs(value) < 100 ? 2 : 1);
    }

    /** For people: a share from 0 to 1. */
    public static String percent(double share) {
        return fixed(100 * share, 1) + "%";
    }
}
