package aicsim.calibrate;

import aicsim.hardware.chip.Chip;
import aicsim.validate.Accuracy;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What came of a fit.
 *
 * @param chip the starting chip with the fitted constants, and the ranges
 * @param overheadsUs of the harnessed sources; no prediction includes them
 * @param crossValidated each row as predicted by a fit that saw no row of its shape; empty if there is only one shape
 * @param bySource the same by a fit that saw no row of its source
 * @param fittedRows all but the longest, if the limit on instructions kept those out of the search
 */
public record Calibration(
        Chip chip,
        List<Finding> findings,
        Map<String, Double> overheadsUs,
        Accuracy before,
        Accuracy after,
        Optional<Accuracy> crossValidated,
        Optional<Accuracy> bySource,
        int fittedRows,
        int shapes,
        int folds) {

    /** What the measurements say about a constant. Only a fitted or neutral one leaves its starting value. */
    public enum Status {
        FITTED,
        /** Rows that were left out are predicted as well without its effect. */
        NEUTRAL,
        /** Its effect is too small, or other constants have the same one. */
        UNDETERMINED,
        /** No measured time depends on it. */
        UNUSED
    }

    /** What became of one constant; {@code inFolds} has its value in the fit of each fold. */
    public record Finding(FreeConstant parameter, Status status, double start, double value, List<Double> inFolds) {
        /** Whether the fit may have wanted to go further than physics allows. */
        public boolean isAtBound() {
            return value <= parameter.min() || value >= parameter.max();
        }
    }
}
