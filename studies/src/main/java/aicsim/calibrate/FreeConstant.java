package aicsim.calibrate;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.OptionalDouble;

/**
 * A constant that may be fitted, between its physical bounds. The fit sees it as a position from 0 to 1 on a logarithmic
 * scale, so that one step size and one prior serve all constants.
 *
 * @param shift added before the logarithm, for a constant that may be zero; values below it all count as small
 */
public record FreeConstant(Constant constant, double min, double max, double shift) {
    private static final MathContext DIGITS = new MathContext(3);
    private static final int PLACES = 3;

    /** All but the limits that the chip lacks, with bounds that are widened where its own value lies outside. */
    static List<FreeConstant> around(Chip start) {
        return Constant.all().stream()
                .flatMap(constant -> constant
                        .bounds()
                        .map(bounds -> new FreeConstant(constant, bounds.min(), bounds.max(), bounds.shift()))
                        .stream())
                .filter(free -> Double.isFinite(start.get(free.constant)))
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

    /** Empty if its bounds say that no real chip is without the effect. */
    OptionalDouble neutralPosition() {
        double neutral = constant.neutral();
        return neutral < min || neutral > max ? OptionalDouble.empty() : OptionalDouble.of(positionOf(neutral));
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
