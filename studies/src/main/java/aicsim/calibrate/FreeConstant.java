package aicsim.calibrate;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/**
 * A constant that may be fitted, between its physical bounds. The fit sees it as a position from 0 to 1 on a logarithmic
 * scale, so that one step size and one prior serve all constants.
 *
 * @param shift added before the logarithm, for a constant that may be zero; values below it all count as small
 */
public record FreeConstant(Constant constant, double min, double max, double shift) {
    private static final MathContext DIGITS = new MathContext(3);
    private static final int PLACES = 3;

    /** The constants that are left out are documented, or are read off one pipe's time, which a fit would blur. */
    private static final List<FreeConstant> ALL = List.of(
            new FreeConstant(Constant.LAUNCH_US, 0.5, 20, 0),
            new FreeConstant(Constant.VECTOR_LAUNCH_US, 0.5, 20, 0),
            new FreeConstant(Constant.MIXED_LAUNCH_US, 0, 20, 1),
            new FreeConstant(Constant.GROUPED_LAUNCH_US, 0, 10, 1),
            new FreeConstant(Constant.HBM_EFFICIENCY, 0.6, 1, 0),
            new FreeConstant(Constant.HBM_WRITE_EFFICIENCY, 0.5, 1, 0),
            new FreeConstant(Constant.L2_READ_EFFICIENCY, 0.6, 1, 0),
            new FreeConstant(Constant.L2_WRITE_EFFICIENCY, 0.4, 1, 0),
            new FreeConstant(Constant.L2_USABLE, 0.5, 1, 0),
            new FreeConstant(Constant.BW_CORE_PORT, 150e9, 400e9, 0),
            new FreeConstant(Constant.BW_CORE_MISS, 50e9, 400e9, 0),
            new FreeConstant(Constant.L2_LATENCY_CYCLES, 40, 800, 0),
            new FreeConstant(Constant.MISS_LATENCY_CYCLES, 40, 800, 0),
            new FreeConstant(Constant.PORT_ROW_BYTES, 0, 600, 30),
            new FreeConstant(Constant.ALIASED_ROW_BYTES, 0, 1500, 100),
            new FreeConstant(Constant.MISS_ROW_SHARE, 0, 1, 1),
            new FreeConstant(Constant.HBM_ROW_BYTES, 0, 200, 10),
            new FreeConstant(Constant.SPLIT_LINE_COST, 0, 1, 0.2),
            new FreeConstant(Constant.UNALIGNED_STORE_ROW_BYTES, 0, 3000, 200));

    /** All of them, with bounds that are widened where the chip's own value lies outside. */
    static List<FreeConstant> around(Chip start) {
        return ALL.stream()
                .map(free -> free.including(start.get(free.constant)))
                .toList();
    }

    private FreeConstant including(double value) {
        return value < min
                ? new FreeConstant(constant, value, max, shift + min)
                : new FreeConstant(constant, min, Math.max(max, value), shift);
    }

    double positionOf(double value) {
        return StrictMath.log((value + shift) / (min + shift)) / span();
    }

    /** Rounded, so that the chip file holds exactly what was simulated. */
    double valueAt(double position) {
        double value = (min + shift) * StrictMath.exp(position * span()) - shift;
        return Math.max(
                min,
                Math.min(
                        max,
                        new BigDecimal(value)
                                .round(DIGITS)
                                .setScale(PLACES, RoundingMode.HALF_EVEN)
                                .doubleValue()));
    }

    private double span() {
        return StrictMath.log((max + shift) / (min + shift));
    }
}
