package aicsim.calibrate;

import aicsim.validate.Measurement;
import aicsim.validate.Prediction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * A position that the search has reached, and the residuals there.
 *
 * @param position of each parameter, from 0 to 1
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
record FitPoint(double[] position, List<Residual> residuals) {
    /** How far, in positions, a constant is expected to lie from its starting value. */
    static final double PRIOR_SPREAD = 0.25;

    /** What the fit minimises: the misfit of the measurements, and the distance from the start. */
    double cost(double[] start) {
        double cost = 0;
        for (Residual residual : residuals) {
            double misfit = residual.misfit(residual.withOverhead(residual.logRatio(), position));
            cost += misfit * misfit;
        }
        for (int i = 0; i < position.length; i++) {
            double departure = (position[i] - start[i]) / PRIOR_SPREAD;
            cost += departure * departure;
        }
        return cost;
    }

    /** As if only these rows had been measured. */
    FitPoint keeping(Predicate<Measurement> rows) {
        return new FitPoint(
                position,
                residuals.stream().filter(residual -> rows.test(residual.row())).toList());
    }

    /** This point, with the slopes of another that has the same rows. */
    FitPoint withSlopesOf(FitPoint other) {
        return withSlopes(other.residuals.stream().map(Residual::slopes).toList());
    }

    FitPoint withSlopes(List<double[]> slopes) {
        List<Residual> corrected = new ArrayList<>();
        for (int i = 0; i < residuals.size(); i++) {
            Residual own = residuals.get(i);
            corrected.add(own.with(own.logRatio(), slopes.get(i)));
        }
        return new FitPoint(position, corrected);
    }

    /** This point, with what simulations of some rows at it gave. */
    FitPoint observing(List<Prediction> simulated) {
        Predictions predicted = Predictions.of(simulated);
        return new FitPoint(
                position,
                residuals.stream()
                        .map(old -> old.with(predicted.logRatio(old).orElse(old.logRatio()), old.slopes()))
                        .toList());
    }

    /** The residuals of whole times, one for each row. */
    List<Residual> times() {
        return residuals.stream().filter(residual -> residual.pipe().isEmpty()).toList();
    }

    List<Measurement> rows() {
        return times().stream().map(Residual::row).toList();
    }
}
