package aicsim.calibrate;

import static java.util.Objects.requireNonNull;

import aicsim.hardware.chip.Chip;
import aicsim.validate.Measurement;
import aicsim.validate.Prediction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.util.MathArrays;

/**
 * A trust-region search that is sparing with simulations. A round measures the slopes, which takes a run of every row
 * for each parameter. It then takes a few {@link LevenbergMarquardt} steps, each of which runs every row once and
 * corrects the slopes.
 */
final class TrustRegion {
    private static final int ROUNDS = 4;
    private static final int STEPS = 4;

    /** The step of a finite difference. It is long, since times jump as tiles change places in queues and in L2. */
    private static final double PROBE = 0.05;

    private static final double FIRST_RADIUS = 0.3;
    private static final double SHORTEST_MOVE = 1e-3;

    /** A row of more instructions has its slopes measured once, and is simulated once a round. */
    private static final double COSTLY_INSTRUCTIONS = 1e6;

    /** Where a search ended, and which parameters it moved. */
    record Outcome(FitPoint point, BitSet free) {}

    private final RowSimulator simulator;
    private final Chip startChip;
    private final List<FreeConstant> parameters;
    private final double[] start;

    TrustRegion(RowSimulator simulator, Chip startChip, List<FreeConstant> parameters) {
        this.simulator = simulator;
        this.startChip = startChip;
        this.parameters = parameters;
        this.start = parameters.stream()
                .mapToDouble(parameter -> parameter.positionOf(startChip.get(parameter.constant())))
                .toArray();
    }

    /** The most times that this row is simulated by one fit and {@code refits} refits together. */
    static int runsOf(Measurement row, int parameterCount, int refits) {
        return isCostly(row) ? parameterCount + ROUNDS - 1 : ROUNDS * (parameterCount + STEPS) + refits * STEPS;
    }

    /** {@code atStart} are the rows as the starting chip predicts them. */
    Outcome fit(List<Prediction> atStart) {
        FitPoint point = new FitPoint(
                start,
                atStart.stream()
                        .flatMap(row -> Residual.of(row, start.length).stream())
                        .toList());
        BitSet free = new BitSet();
        for (int round = 0; round < ROUNDS; round++) {
            point = withSlopes(round == 0 ? point : withCostlyRows(point), round);
            free = Identifiability.determined(point, free);
            point = descend(point, free, FIRST_RADIUS / (1 + round), STEPS);
        }
        return new Outcome(point, free);
    }

    /**
     * The fit to fewer rows, reached from the fit to all of them. The first step is taken whatever it costs, so that the
     * search cannot stay at a point that the other rows chose.
     */
    double[] refit(FitPoint fewer, BitSet free) {
        FitPoint moved = moveTo(fewer, LevenbergMarquardt.best(fewer, start, free, FIRST_RADIUS));
        return descend(moved, free, FIRST_RADIUS / 2, STEPS - 1).position();
    }

    /** The starting chip, with the constants that have moved. */
    Chip chipAt(double[] position, String source) {
        Chip.Builder chip = startChip.toBuilder();
        for (int i = 0; i < start.length; i++) {
            if (position[i] != start[i]) {
                chip.set(parameters.get(i).constant(), parameters.get(i).valueAt(position[i]), source);
            }
        }
        return chip.build();
    }

    private FitPoint descend(FitPoint from, BitSet free, double firstRadius, int steps) {
        FitPoint point = from;
        double radius = firstRadius;
        for (int step = 0; step < steps; step++) {
            double[] target = LevenbergMarquardt.best(point, start, free, radius);
            double length = MathArrays.distanceInf(target, point.position());
            if (length < SHORTEST_MOVE) {
                break;
            }
            FitPoint moved = moveTo(point, target);
            if (moved.cost(start) < point.cost(start)) {
                point = moved;
            } else {
                point = point.withSlopesOf(moved);
                radius = length / 3;
            }
        }
        return point;
    }

    private FitPoint moveTo(FitPoint from, double[] target) {
        double[] move = MathArrays.ebeSubtract(target, from.position());
        if (MathArrays.safeNorm(move) == 0) {
            return from;
        }
        Predictions predicted =
                simulate(from.keeping(row -> !isCostly(row)), List.of(target)).get(0);
        List<Residual> residuals = new ArrayList<>();
        for (Residual residual : from.residuals()) {
            double logRatio = predicted.has(residual) ? predicted.logRatio(residual) : residual.after(move);
            residuals.add(residual.with(logRatio, residual.slopesExplaining(move, logRatio)));
        }
        return new FitPoint(target, residuals);
    }

    private FitPoint withCostlyRows(FitPoint point) {
        Predictions predicted = simulate(point.keeping(TrustRegion::isCostly), List.of(point.position()))
                .get(0);
        return new FitPoint(
                point.position(),
                point.residuals().stream()
                        .map(old -> predicted.has(old) ? old.with(predicted.logRatio(old), old.slopes()) : old)
                        .toList());
    }

    /** Rounds probe up and down in turn, since a limit that does not bind shows on one side only. */
    private FitPoint withSlopes(FitPoint point, int round) {
        double[] probes = Arrays.stream(point.position())
                .map(at -> at + PROBE > 1 || (round % 2 == 1 && at >= PROBE) ? -PROBE : PROBE)
                .toArray();
        List<double[]> positions = new ArrayList<>();
        for (int i = 0; i < probes.length; i++) {
            positions.add(point.position().clone());
            positions.get(i)[i] += probes[i];
        }
        List<Predictions> predicted = simulate(point.keeping(row -> round == 0 || !isCostly(row)), positions);
        List<Residual> residuals = new ArrayList<>();
        for (Residual old : point.residuals()) {
            double[] slopes = old.slopes().clone();
            if (predicted.get(0).has(old)) {
                Arrays.setAll(slopes, i -> (predicted.get(i).logRatio(old) - old.logRatio()) / probes[i]);
            }
            residuals.add(old.with(old.logRatio(), slopes));
        }
        return new FitPoint(point.position(), residuals);
    }

    /** The predictions at one position, by the row's number. */
    private record Predictions(Map<Integer, Prediction> rows) {
        boolean has(Residual residual) {
            return rows.containsKey(residual.row().origin().number());
        }

        double logRatio(Residual residual) {
            return residual.logRatioIn(
                    requireNonNull(rows.get(residual.row().origin().number())));
        }
    }

    private List<Predictions> simulate(FitPoint point, List<double[]> positions) {
        List<Chip> chips = positions.stream().map(at -> chipAt(at, "on trial")).toList();
        List<Predictions> predicted = new ArrayList<>();
        for (List<Prediction> predictions : simulator.predict(point.rows(), chips)) {
            Map<Integer, Prediction> rows = new HashMap<>();
            predictions.forEach(row -> rows.put(row.measurement().origin().number(), row));
            predicted.add(new Predictions(rows));
        }
        return predicted;
    }

    private static boolean isCostly(Measurement row) {
        return row.kernel().instructionEstimate() > COSTLY_INSTRUCTIONS;
    }
}
