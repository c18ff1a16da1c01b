package aicsim.core;

/** Simulated time is a {@code long} count of picoseconds. */
public final class Picos {
    public static final long PER_NANO = 1_000;
    public static final long PER_MICRO = 1_000_000;
    public static final long PER_SECOND = 1_000_000_000_000L;

    /** No run goes past ten days, which leaves a {@code long} room for the sum of several such times. */
    public static final long HORIZON = 10 * 86_400 * PER_SECOND;

    /** What floating-point division may add to a whole number of picoseconds. */
    private static final double NOISE = 1e-4;

    private Picos() {}

    /** Rounds a duration up, so that nothing ever beats the rate that it was derived from. */
    public static long roundUp(double picos) {
        return (long) Math.ceil(Math.min(picos, (double) HORIZON) - NOISE);
    }

    public static double toMicros(double picos) {
        return picos / PER_MICRO;
    }
}
