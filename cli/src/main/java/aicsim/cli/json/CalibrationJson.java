package aicsim.cli.json;

import aicsim.calibrate.Calibration;
import aicsim.calibrate.Calibration.Finding;
import aicsim.hardware.chip.ErrorRange;
import aicsim.validate.Accuracy;
import aicsim.validate.BadRow;
import aicsim.validate.Prediction;
import aicsim.validate.Predictor;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The document of {@code calibrate --json}. */
public final class CalibrationJson {
    private CalibrationJson() {}

    public static Map<String, Object> of(Calibration calibration, List<BadRow> badRows) {
        Map<String, Object> json = Json.document();
        json.put("cases", calibration.after().points().size());
        json.put("fitted_cases", calibration.fittedRows());
        json.put("shapes", calibration.shapes());
        json.put("folds", calibration.folds());
        json.put("bad_rows", badRows.stream().map(ValidationJson::of).toList());
        json.put("before", errors(calibration.before()));
        json.put("after", errors(calibration.after()));
        calibration.crossValidated().ifPresent(heldOut -> json.put("cross_validated", errors(heldOut)));
        calibration.bySource().ifPresent(heldOut -> json.put("source_held_out", errors(heldOut)));
        json.put("overheads_us", calibration.overheadsUs());
        json.put(
                "ranges",
                calibration.chip().ranges().stream().map(ErrorRange::toPlain).toList());
        Map<String, Object> constants = Json.object();
        calibration
                .findings()
                .forEach(finding -> constants.put(finding.parameter().constant().key(), of(finding)));
        json.put("constants", constants);
        json.put(
                "rows",
                IntStream.range(0, calibration.after().points().size())
                        .mapToObj(index -> row(calibration, index))
                        .toList());
        return json;
    }

    private static Map<String, Object> errors(Accuracy accuracy) {
        return ValidationJson.of(accuracy.errors(Predictor.SIMULATION).orElseThrow());
    }

    private static Map<String, Object> of(Finding finding) {
        Map<String, Object> json = Json.object();
        json.put("status", finding.status());
        json.put("start", finding.start());
        json.put("value", finding.value());
        json.put("min", finding.parameter().min());
        json.put("max", finding.parameter().max());
        json.put("in_folds", finding.inFolds());
        return json;
    }

    private static Map<String, Object> row(Calibration calibration, int index) {
        Prediction after = calibration.after().points().get(index);
        Map<String, Object> json = ValidationJson.of(after.measurement().origin());
        json.put("table", after.measurement().table());
        json.put("source", after.measurement().source());
        json.put("measured_us", after.measurement().timeUs());
        json.put("before_us", calibration.before().points().get(index).timeUs());
        json.put("after_us", after.timeUs());
        calibration
                .crossValidated()
                .ifPresent(
                        heldOut -> put(json, "cross_validated", heldOut.points().get(index)));
        calibration
                .bySource()
                .ifPresent(
                        heldOut -> put(json, "source_held_out", heldOut.points().get(index)));
        return json;
    }

    private static void put(Map<String, Object> json, String name, Prediction heldOut) {
        json.put(name + "_us", heldOut.timeUs());
        heldOut.range()
                .ifPresent(range -> json.put(
                        name + "_in_range", range.contains(heldOut.measurement().timeUs())));
    }
}
