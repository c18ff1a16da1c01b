package aicsim.calibrate;

import aicsim.calibrate.Calibration.Finding;
import aicsim.calibrate.Calibration.Status;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.chip.ErrorRange;
import aicsim.result.TimeRange;
import aicsim.study.Parallel;
import aicsim.validate.Accuracy;
import aicsim.validate.Measurement;
import aicsim.validate.Prediction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;
import org.apache.commons.math3.util.Precision;

/** Fits one set of constants to the rows of one family of chips, and cross-validates the fit. */
public final class Calibrator {
    /**
     * How to fit.
     *
     * @param harnessed the sources whose times hold an overhead of their own
     * @param kept the keys of constants that are known, and so not fitted
     * @param prunes whether a constant that does not pay under cross-validation is made neutral
     * @param maxInstructions what the fit tries to stay within
     */
    public record Options(List<String> harnessed, Set<String> kept, boolean prunes, double maxInstructions) {}

    /** The fits that each left out one fold, and what they make of its rows. */
    private record HeldOut(Folds folds, List<double[]> positions, List<Prediction> rows) {}

    private final List<Measurement> rows;
    private final FitSpace space;
    private final boolean prunes;
    private final Effort effort;
    private final double[] sizes;

    /** The fit starts from the constants of the training set's base, and keeps those that the rows cannot determine. */
    public Calibrator(TrainingSet trainingSet, Options options) {
        this.rows = trainingSet.rows();
        this.space = new FitSpace(trainingSet, options.harnessed(), options.kept());
        this.prunes = options.prunes();
        this.sizes = rows.stream().mapToDouble(Effort::sizeOf).sorted().toArray();
        this.effort = Effort.within(options.maxInstructions(), sizes);
    }

    /** About how many simulations it takes. */
    public long simulations() {
        return Arrays.stream(sizes).mapToLong(effort::runs).sum();
    }

    /** About how many instructions those simulations run. */
    public double instructionEstimate() {
        return effort.instructions(sizes);
    }

    /** {@code simulated} is told of each simulation. */
    public Calibration run(Parallel parallel, Runnable simulated) {
        RowSimulator simulator = new RowSimulator(rows, parallel, simulated);
        TrustRegion search = new TrustRegion(simulator, space, effort);
        CrossValidation byShape = new CrossValidation(Folds.byShape(rows), space, parallel);
        CrossValidation bySource = new CrossValidation(Folds.bySource(rows), space, parallel);

        List<Prediction> before = simulator.predict(rows, space.chipAt(space.start()));
        TrustRegion.Outcome fit = search.fit(before, Optional.of(byShape).filter(judge -> prunes));
        double[] position = fit.point().position();
        int fittedRows = fit.point().rows().size();
        Chip fitted = space.chipAt(
                position, "fitted to " + fittedRows + (fittedRows == 1 ? " measurement" : " measurements"));
        List<Prediction> after = simulator.predict(rows, fitted);
        FitPoint end = fit.point().observing(after);

        HeldOut shapes = heldOut(byShape.folds(), byShape.refits(end, fit.free()), end, after, simulator);
        HeldOut sources = heldOut(bySource.folds(), bySource.refits(end, fit.free()), end, after, simulator);
        List<Prediction> unseen =
                Stream.concat(shapes.rows().stream(), sources.rows().stream()).toList();
        Map<String, Double> overheadsUs = new LinkedHashMap<>();
        space.harnesses()
                .forEach(harness -> overheadsUs.put(harness.source(), Precision.round(harness.micros(position), 2)));
        return new Calibration(
                finished(fitted, fit, Ranges.of(unseen)),
                findings(fit, fitted, shapes.positions()),
                overheadsUs,
                new Accuracy(before),
                new Accuracy(after),
                judged(shapes, unseen),
                judged(sources, unseen),
                fittedRows,
                shapes.folds().groups(),
                shapes.folds().count());
    }

    /** Each row is simulated with the constants of the fit that left it out; a costly one follows its slopes there. */
    private HeldOut heldOut(
            Folds folds, List<double[]> positions, FitPoint end, List<Prediction> after, RowSimulator simulator) {
        Map<Integer, Double> factors = new HashMap<>();
        List<Prediction> predicted = new ArrayList<>();
        for (int i = 0; i < positions.size(); i++) {
            int fold = i;
            double[] move = MathArrays.ebeSubtract(positions.get(fold), end.position());
            for (Residual time : end.keeping(row -> folds.of(row) == fold).times()) {
                factors.put(time.row().origin().number(), StrictMath.exp(time.after(move) - time.logRatio()));
            }
            List<Measurement> cheap = new ArrayList<>();
            for (Prediction row : after) {
                Measurement measured = row.measurement();
                if (folds.of(measured) == fold && effort.isCostly(measured)) {
                    double factor = factors.getOrDefault(measured.origin().number(), 1.0);
                    predicted.add(row.withTime(factor * row.timeUs(), Optional.empty()));
                } else if (folds.of(measured) == fold) {
                    cheap.add(measured);
                }
            }
            predicted.addAll(simulator.predict(cheap, space.chipAt(positions.get(fold))));
        }
        predicted.sort(Comparator.comparingInt(row -> row.measurement().origin().number()));
        return new HeldOut(folds, positions, predicted);
    }

    /** A row gets the range that the other folds give, so that the share inside is cross-validated too. */
    private Optional<Accuracy> judged(HeldOut heldOut, List<Prediction> unseen) {
        Folds folds = heldOut.folds();
        List<Chip> ranged = IntStream.range(0, folds.count())
                .mapToObj(fold -> unseen.stream()
                        .filter(row -> folds.of(row.measurement()) != fold)
                        .toList())
                .map(others -> space.chipAt(space.start()).toBuilder()
                        .ranges(Ranges.of(others))
                        .build())
                .toList();
        List<Prediction> points = new ArrayList<>();
        for (Prediction row : heldOut.rows()) {
            Chip chip = ranged.get(folds.of(row.measurement()));
            points.add(row.withTime(
                    row.timeUs(), TimeRange.of(chip, row.measurement().subject().op(), row.timeUs())));
        }
        return points.isEmpty() ? Optional.empty() : Optional.of(new Accuracy(points));
    }

    private Chip finished(Chip fitted, TrustRegion.Outcome fit, List<ErrorRange> ranges) {
        Chip.Builder chip = fitted.toBuilder();
        fit.pruned().stream()
                .mapToObj(index -> space.constants().get(index).constant())
                .forEach(constant ->
                        chip.set(constant, constant.neutral(), "neutral: it did not pay under cross-validation"));
        return (ranges.isEmpty() ? chip : chip.ranges(ranges)).build();
    }

    private List<Finding> findings(TrustRegion.Outcome fit, Chip fitted, List<double[]> inFolds) {
        Chip start = space.chipAt(space.start());
        List<Chip> refitted = inFolds.stream().map(space::chipAt).toList();
        List<Finding> findings = new ArrayList<>();
        for (int i = 0; i < space.constants().size(); i++) {
            Constant constant = space.constants().get(i).constant();
            findings.add(new Finding(
                    space.constants().get(i),
                    statusOf(i, fit),
                    start.get(constant),
                    fitted.get(constant),
                    refitted.stream().map(chip -> chip.get(constant)).toList()));
        }
        return findings;
    }

    private static Status statusOf(int parameter, TrustRegion.Outcome fit) {
        if (fit.pruned().get(parameter)) {
            return Status.NEUTRAL;
        }
        if (fit.free().get(parameter)) {
            return Status.FITTED;
        }
        return Identifiability.hasEffect(parameter, fit.point()) ? Status.UNDETERMINED : Status.UNUSED;
    }
}
