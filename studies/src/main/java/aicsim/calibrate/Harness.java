package aicsim.calibrate;

/**
 * The time that a source's way of measuring adds to each of its rows. It is fitted beside the constants, so that none
 * of them absorbs it, and is no part of the chip.
 *
 * @param index of its position, which spans 0 to 100 µs on a logarithmic scale and starts at 0
 */
record Harness(String source, int index) {
    private static final double MOST_US = 100;
    private static final double SHIFT_US = 10;
    private static final double SPAN = StrictMath.log1p(MOST_US / SHIFT_US);

    double micros(double[] position) {
        return SHIFT_US * StrictMath.expm1(position[index] * SPAN);
    }

    /** The derivative of {@link #micros} along its position. */
    double slope(double[] position) {
        return (micros(position) + SHIFT_US) * SPAN;
    }
}
