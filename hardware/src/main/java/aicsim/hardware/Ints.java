package aicsim.hardware;

/** Integer arithmetic that tiles need and Java 17 lacks. Arguments are not negative. */
public final class Ints {
    private Ints() {}

    public static long ceilDiv(long value, long divisor) {
        return (value + divisor - 1) / divisor;
    }

    public static int ceilDiv(int value, int divisor) {
        return (int) ceilDiv((long) value, (long) divisor);
    }

    /** Rounds up to a multiple. */
    public static long up(long value, long multiple) {
        return ceilDiv(value, multiple) * multiple;
    }

    public static int up(int value, int multiple) {
        return ceilDiv(value, multiple) * multiple;
    }

    /** Rounds down to a multiple. */
    public static int down(int value, int multiple) {
        return value / multiple * multiple;
    }

    public static long gcd(long a, long b) {
        return b == 0 ? a : gcd(b, a % b);
    }
}
