package aicsim.calibrate;

import aicsim.calibrate.Calibration.Finding;
import aicsim.calibrate.Calibration.Status;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.study.Parallel;
import aicsim.validate.Accuracy;
import aicsim.validate.Measurement;
import aicsim.validate.Prediction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Fits one set of constants to the rows of one family of chips, and cross-validates the fit. */
public final class Calibrator {
    /** Every row is simulated at the start, at the fit, and at the fit that left it out. */
    private static final int RUNS_TO_JUDGE = 3;

    private final List<Measurement> rows;
    private final Chip start;
    private final List<FreeConstant> parameters;
    private final Folds folds;

    /** The fit starts from the constants of the training set's base, and keeps those that the rows cannot determine. */
    public Calibrator(TrainingSet trainingSet) {
        this.rows = trainingSet.rows();
        this.start = trainingSet.base();
        this.parameters = FreeConstant.around(start);
        this.folds = new Folds(rows);
    }

    /** The most simulations that it takes. */
    public long simulations() {
        return rows.stream().mapToLong(this::runsOf).sum();
    }

    /** About how many instructions those simulations run. */
    public double instructionEstimate() {
        return rows.stream()
                .mapToDouble(row -> runsOf(row) * row.kernel().instructionEstimate())
                .sum();
    }

    /** {@code simulated} is told of each simulation. */
    public Calibration run(Parallel parallel, Runnable simulated) {
        RowSimulator simulator = new RowSimulator(rows, parallel, simulated);
        TrustRegion search = new TrustRegion(simulator, start, parameters);
        List<Prediction> before = simulator.predict(rows, start);
        TrustRegion.Outcome fit = search.fit(before);
        String source = "fitted to " + rows.size() + (rows.size() == 1 ? " measurement" : " measurements");
        Chip fitted = search.chipAt(fit.point().position(), source);

        List<Chip> refitted = new ArrayList<>();
        List<Prediction> heldOut = new ArrayList<>();
        for (int i = 0; i < folds.count(); i++) {
            int fold = i;
            FitPoint training = fit.point().keeping(row -> folds.of(row) != fold);
            refitted.add(search.chipAt(search.refit(training, fit.free()), source));
            heldOut.addAll(simulator.predict(
                    rows.stream().filter(row -> folds.of(row) == fold).toList(), refitted.get(fold)));
        }
        heldOut.sort(Comparator.comparingInt(row -> row.measurement().origin().number()));
        return new Calibration(
                fitted,
                findings(fit, fitted, refitted),
                new Accuracy(before),
                new Accuracy(simulator.predict(rows, fitted)),
                heldOut.isEmpty() ? Optional.empty() : Optional.of(new Accuracy(heldOut)),
                folds.shapes(),
                folds.count());
    }

    private List<Finding> findings(TrustRegion.Outcome fit, Chip fitted, List<Chip> refitted) {
        List<Finding> findings = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            Constant constant = parameters.get(i).constant();
            Status ifNotFitted = Identifiability.hasEffect(i, fit.point()) ? Status.UNDETERMINED : Status.UNUSED;
            findings.add(new Finding(
                    parameters.get(i),
                    fit.free().get(i) ? Status.FITTED : ifNotFitted,
                    start.get(constant),
                    fitted.get(constant),
                    refitted.stream().map(chip -> chip.get(constant)).toList()));
        }
        return findings;
    }

    private int runsOf(Measurement row) {
        return RUNS_TO_JUDGE + TrustRegion.runsOf(row, parameters.size(), folds.count());
    }
}
