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
    private final List<FreeConstant> unknowns;
    private final Folds folds;

    /** The fit starts from the constants of the sample's base, and keeps those that the rows cannot determine. */
    public Calibrator(TrainingSet sample) {
        this.rows = sample.rows();
        this.start = sample.base();
        this.unknowns = FreeConstant.around(start);
        this.folds = new Folds(rows);
    }

    /** The most simulations that it takes. */
    public long simulations() {
        return rows.stream().mapToLong(this::runsOf).sum();
    }

    /** About how many instructions those have. */
    public double instructionEstimate() {
        return rows.stream()
                .mapToDouble(row -> runsOf(row) * row.kernel().instructionEstimate())
                .sum();
    }

    /** {@code simulated} is told of each simulation. */
    public Calibration run(Parallel parallel, Runnable simulated) {
        RowSimulator trials = new RowSimulator(rows, parallel, simulated);
        TrustRegion search = new TrustRegion(trials, start, unknowns);
        List<Prediction> before = trials.predict(rows, start);
        TrustRegion.Outcome fit = search.fit(before);
        String source = "fitted to " + rows.size() + (rows.size() == 1 ? " measurement" : " measurements");
        Chip fitted = search.chipAt(fit.point().position(), source);

        List<Chip> refitted = new ArrayList<>();
        List<Prediction> heldOut = new ArrayList<>();
        for (int i = 0; i < folds.count(); i++) {
            int fold = i;
            FitPoint others = fit.point().keeping(row -> folds.of(row) != fold);
            refitted.add(search.chipAt(search.refit(others, fit.free()), source));
            heldOut.addAll(trials.predict(
                    rows.stream().filter(row -> folds.of(row) == fold).toList(), refitted.get(fold)));
        }
        heldOut.sort(Comparator.comparingInt(row -> row.measurement().origin().number()));
        return new Calibration(
                fitted,
                findings(fit, fitted, refitted),
                new Accuracy(before),
                new Accuracy(trials.predict(rows, fitted)),
                heldOut.isEmpty() ? Optional.empty() : Optional.of(new Accuracy(heldOut)),
                folds.shapes(),
                folds.count());
    }

    private List<Finding> findings(TrustRegion.Outcome fit, Chip fitted, List<Chip> refitted) {
        List<Finding> findings = new ArrayList<>();
        for (int i = 0; i < unknowns.size(); i++) {
            Constant constant = unknowns.get(i).constant();
            Status held = Identifiability.hasEffect(i, fit.point()) ? Status.UNDETERMINED : Status.UNUSED;
            findings.add(new Finding(
                    unknowns.get(i),
                    fit.free().get(i) ? Status.FITTED : held,
                    start.get(constant),
                    fitted.get(constant),
                    refitted.stream().map(chip -> chip.get(constant)).toList()));
        }
        return findings;
    }

    private int runsOf(Measurement row) {
        return RUNS_TO_JUDGE + TrustRegion.runsOf(row, unknowns.size(), folds.count());
    }
}
