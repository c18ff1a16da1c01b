package aicsim.cli.text;

import aicsim.calibrate.Calibration;
import aicsim.calibrate.Calibration.Finding;
import aicsim.calibrate.Calibration.Status;
import aicsim.hardware.chip.ErrorRange;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.result.Decimals;
import aicsim.validate.Accuracy;
import aicsim.validate.Errors;
import aicsim.validate.Predictor;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What came of a fit, for a terminal. */
public final class CalibrationText {
    private CalibrationText() {}

    public static String of(Calibration fit) {
        return "Constants of the " + fit.chip().family() + " family, fitted to "
                + Text.count(fit.after().points().size(), "row") + " of " + Text.count(fit.shapes(), "shape") + "\n\n"
                + errors(fit) + Text.paragraph(verdict(fit)) + leftOut(fit) + fitted(fit) + overheads(fit) + ranges(fit)
                + kept(fit, Status.NEUTRAL, "These do not pay under cross-validation, so they are now neutral")
                + kept(fit, Status.UNDETERMINED, "The rows cannot determine these, so they keep their starting values")
                + kept(fit, Status.UNUSED, "No row depends on these, so they keep their starting values");
    }

    private static TextTable errors(Calibration fit) {
        Map<String, Errors> rows = new LinkedHashMap<>();
        rows.put("before", errorsOf(fit.before()));
        rows.put("after, on the fitted rows", errorsOf(fit.after()));
        fit.crossValidated().ifPresent(heldOut -> addHeldOut(rows, "cross-validated", "  source ", heldOut));
        fit.bySource().ifPresent(heldOut -> addHeldOut(rows, "source held out", "  without ", heldOut));
        return ErrorTable.of("error", rows);
    }

    private static void addHeldOut(Map<String, Errors> rows, String title, String prefix, Accuracy heldOut) {
        rows.put(title, errorsOf(heldOut));
        if (heldOut.bySource().size() > 1) {
            heldOut.bySource()
                    .forEach((source, group) ->
                            rows.put(prefix + (source.isEmpty() ? "(none)" : source), errorsOf(group)));
        }
    }

    private static String leftOut(Calibration fit) {
        int rows = fit.after().points().size() - fit.fittedRows();
        return rows == 0
                ? ""
                : Text.paragraph("To stay within --max-instructions, the search left out the longest "
                        + Text.count(rows, "row") + ". The errors cover all rows.");
    }

    private static String ranges(Calibration fit) {
        TextTable table = new TextTable("lrr", "range", "low", "high");
        for (ErrorRange range : fit.chip().ranges()) {
            table.add(
                    range.op() + ", " + Names.of(range.length()),
                    Decimals.plain(range.low()),
                    Decimals.plain(range.high()));
        }
        return fit.chip().ranges().isEmpty()
                ? "\nThere are too few rows for ranges, so this chip's times will be unchecked.\n"
                : "\n" + table + inside("shape", fit.crossValidated()) + inside("source", fit.bySource());
    }

    private static String inside(String group, Optional<Accuracy> heldOut) {
        return heldOut.flatMap(Accuracy::inRange)
                .map(rows -> Text.paragraph("With their " + group + " held out, " + Decimals.percent(rows.share())
                        + " of " + Text.count(rows.checked(), "row") + " lie inside their ranges."))
                .orElse("");
    }

    private static String overheads(Calibration fit) {
        TextTable table = new TextTable("lr", "harness", "overhead us");
        fit.overheadsUs().forEach((source, micros) -> table.add(source, Decimals.fixed(micros, 1)));
        return fit.overheadsUs().isEmpty()
                ? ""
                : "\n" + table + Text.paragraph("Neither the chip nor the errors above allow for an overhead.");
    }

    private static String verdict(Calibration fit) {
        if (fit.crossValidated().isEmpty()) {
            return "With one shape nothing can be cross-validated; measure more before trusting the fit on others.";
        }
        double before = errorsOf(fit.before()).mean();
        double heldOut = errorsOf(fit.crossValidated().get()).mean();
        return "Cross-validation predicts each row by a fit without its shape, in " + fit.folds() + " folds."
                + (heldOut > before ? " Its mean error is above that of the starting constants: prefer those." : "");
    }

    private static String fitted(Calibration fit) {
        List<Finding> fitted = with(fit, Status.FITTED);
        TextTable table = new TextTable("lrrll", "constant", "start", "fitted", "in the folds", "");
        for (Finding finding : fitted) {
            Quantity quantity = finding.parameter().constant().quantity();
            List<Double> folds = finding.inFolds();
            table.add(
                    finding.parameter().constant().key(),
                    quantity.format(finding.start()),
                    quantity.format(finding.value()),
                    folds.isEmpty()
                            ? "-"
                            : quantity.format(Collections.min(folds)) + " to "
                                    + quantity.format(Collections.max(folds)),
                    finding.isAtBound() ? "at its bound" : "");
        }
        return fitted.isEmpty() ? "" : "\n" + table;
    }

    private static String kept(Calibration fit, Status status, String heading) {
        String keys = with(fit, status).stream()
                .map(finding -> finding.parameter().constant().key())
                .collect(Collectors.joining(", "));
        return keys.isEmpty() ? "" : "\n" + heading + "\n" + Text.paragraph(keys);
    }

    private static List<Finding> with(Calibration fit, Status status) {
        return fit.findings().stream()
                .filter(finding -> finding.status() == status)
                .toList();
    }

    private static Errors errorsOf(Accuracy accuracy) {
        return accuracy.errors(Predictor.SIMULATION).orElseThrow();
    }
}
