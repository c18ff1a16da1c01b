package aicsim.calibrate;

import aicsim.validate.Prediction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The predictions at one position, by the row's number. */
record Predictions(Map<Integer, Prediction> rows) {
    static Predictions of(List<Prediction> predictions) {
        Map<Integer, Prediction> rows = new HashMap<>();
        predictions.forEach(row -> rows.put(row.measurement().origin().number(), row));
        return new Predictions(rows);
    }

    /** Empty if its row was not simulated. */
    Optional<Double> logRatio(Residual residual) {
        return Optional.ofNullable(rows.get(residual.row().origin().number())).map(residual::logRatioIn);
    }
}
