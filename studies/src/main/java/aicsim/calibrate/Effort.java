package aicsim.calibrate;

import aicsim.validate.Measurement;
import java.util.Arrays;
import java.util.List;

/**
 * How often the fit simulates each row. A few long rows hold most of the instructions, so they are where it saves.
 *
 * @param costlyAbove a row of more instructions has its slopes measured once, and is simulated once a round
 * @param fittedUpTo a row of more has no part in the search, and is simulated only before and after it
 */
record Effort(double costlyAbove, double fittedUpTo) {
    private static final List<Double> COSTLY_INSTRUCTIONS = List.of(1e6, 3e5, 1e5, 3e4);

    /** At most one row in so many is left out of the search. */
    private static final int ROWS_PER_LEFT_OUT = 10;

    /** About how many of the constants that may be fitted one run reads. */
    private static final int CONSTANTS_READ = 24;

    /** The most thorough that stays within the limit, or else the most sparing. The rows' sizes are in rising order. */
    static Effort within(double maxInstructions, double[] sizes) {
        Effort effort = new Effort(COSTLY_INSTRUCTIONS.get(0), Double.POSITIVE_INFINITY);
        for (double costly : COSTLY_INSTRUCTIONS) {
            if (effort.instructions(sizes) > maxInstructions) {
                effort = new Effort(costly, effort.fittedUpTo);
            }
        }
        int most = sizes.length / ROWS_PER_LEFT_OUT;
        int stride = 1 + most / 100;
        for (int out = stride; out <= most && effort.instructions(sizes) > maxInstructions; out += stride) {
            effort = new Effort(effort.costlyAbove, sizes[sizes.length - 1 - out]);
        }
        return effort;
    }

    static double sizeOf(Measurement row) {
        return row.kernels().stream()
                .map(kernel -> kernel.largest().instructionEstimate())
                .reduce(0.0, Double::sum);
    }

    boolean isCostly(Measurement row) {
        return sizeOf(row) > Math.min(costlyAbove, fittedUpTo);
    }

    boolean isFitted(Measurement row) {
        return sizeOf(row) <= fittedUpTo;
    }

    /** About how often a row of this size runs: before and after, in the search, and held out in two ways. */
    int runs(double size) {
        if (size > fittedUpTo) {
            return 2;
        }
        return size > costlyAbove
                ? 2 + CONSTANTS_READ + TrustRegion.ROUNDS - 1
                : 2 + TrustRegion.ROUNDS * (CONSTANTS_READ + TrustRegion.STEPS) + 2;
    }

    double instructions(double[] sizes) {
        return Arrays.stream(sizes).map(size -> runs(size) * size).reduce(0, Double::sum);
    }
}
