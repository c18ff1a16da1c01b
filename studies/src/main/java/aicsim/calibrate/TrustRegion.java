package aicsim.calibrate;

import aicsim.validate.Measurement;
import aicsim.validate.Prediction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * A trust-region search that is sparing with simulations. A round measures the slopes, which takes a run of every row
 * for each constant that it reads. It then takes a few {@link LevenbergMarquardt} steps, each of which runs every row
 * once and corrects the slopes.
 */
final class TrustRegion {
    static final int ROUNDS = 4;
    static final int STEPS = 4;

    /** The step of a finite difference. It is long, since times jump as tiles change places in queues and in L2. */
    private static final double PROBE = 0.05;

    private static final double FIRST_RADIUS = 0.3;
    private static final double SHORTEST_MOVE = 1e-3;

    /** A constant pays if it lowers the cross-validated misfit by more than one row of ordinary noise adds to it. */
    private static final double LEAST_PAY = 1;

    /** Where a search ended, which parameters it moved freely, and which it made neutral. */
    record Outcome(FitPoint point, BitSet free, BitSet pruned) {}

    private final RowSimulator simulator;
    private final FitSpace space;
    private final Effort effort;

    /** Each row's number with each constant that a probe has shown it to depend on. */
    private final Set<List<Integer>> felt = new HashSet<>();

    TrustRegion(RowSimulator simulator, FitSpace space, Effort effort) {
        this.simulator = simulator;
        this.space = space;
        this.effort = effort;
    }

    /**
     * @param atStart the rows as the starting chip predicts them
     * @param pruning judges, before the last round, which constants pay
     */
    Outcome fit(List<Prediction> atStart, Optional<CrossValidation> pruning) {
        FitPoint point = new FitPoint(
                space.start(),
                atStart.stream()
                        .filter(row -> effort.isFitted(row.measurement()))
                        .flatMap(row -> Residual.of(row, space).stream())
                        .toList());
        BitSet free = new BitSet();
        BitSet pruned = new BitSet();
        for (int round = 0; round < ROUNDS; round++) {
            if (round == ROUNDS - 1
                    && pruning.isPresent()
                    && pruning.get().folds().count() > 0) {
                point = prune(point, free, pruned, pruning.get());
            }
            FitPoint probed = withSlopes(round == 0 ? point : withCostlyRows(point), round);
            free = Identifiability.determined(probed, free, pruned);
            // The steps' corrections hold along their own path only.
            point = descend(probed, free, FIRST_RADIUS / (1 + round)).withSlopesOf(probed);
        }
        return new Outcome(point, free, pruned);
    }

    /** Tries each free constant at its neutral value, and moves those that do not pay from {@code free} to {@code pruned}. */
    private FitPoint prune(FitPoint from, BitSet free, BitSet pruned, CrossValidation judge) {
        FitPoint point = from;
        double loss = judge.loss(point, free);
        for (int i : free.get(0, space.constants().size()).stream().toArray()) {
            OptionalDouble neutral = space.constants().get(i).neutralPosition();
            if (neutral.isEmpty()) {
                continue;
            }
            double[] target = point.position().clone();
            target[i] = neutral.getAsDouble();
            FitPoint without = moveTo(point, target);
            free.clear(i);
            double lossWithout = judge.loss(without, free);
            if (lossWithout > loss + LEAST_PAY) {
                free.set(i);
            } else {
                pruned.set(i);
                point = without;
                loss = lossWithout;
            }
        }
        return point;
    }

    private FitPoint descend(FitPoint from, BitSet free, double firstRadius) {
        double[] start = space.start();
        FitPoint point = from;
        double radius = firstRadius;
        for (int step = 0; step < STEPS; step++) {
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

    /** Costly rows follow their slopes. The others are simulated, if they read a constant that moves. */
    private FitPoint moveTo(FitPoint from, double[] target) {
        double[] move = MathArrays.ebeSubtract(target, from.position());
        List<Measurement> moving = from.rows().stream()
                .filter(row -> !effort.isCostly(row))
                .filter(row ->
                        IntStream.range(0, space.constants().size()).anyMatch(i -> move[i] != 0 && reads(row, i)))
                .toList();
        Predictions predicted = Predictions.of(simulator.predict(moving, space.chipAt(target)));
        List<Residual> residuals = new ArrayList<>();
        for (Residual residual : from.residuals()) {
            double logRatio = predicted.logRatio(residual).orElseGet(() -> residual.after(move));
            residuals.add(residual.with(logRatio, residual.slopesExplaining(move, logRatio)));
        }
        return new FitPoint(target, residuals);
    }

    private FitPoint withCostlyRows(FitPoint point) {
        return point.observing(
                simulator.predict(point.keeping(effort::isCostly).rows(), space.chipAt(point.position())));
    }

    /**
     * Rounds probe up and down in turn, since a limit that does not bind shows on one side only. A constant that a row
     * felt on neither side is not tried on it again.
     */
    private FitPoint withSlopes(FitPoint point, int round) {
        List<Measurement> rows =
                point.keeping(row -> round == 0 || !effort.isCostly(row)).rows();
        List<double[]> slopes =
                point.residuals().stream().map(old -> old.slopes().clone()).toList();
        for (int i = 0; i < space.constants().size(); i++) {
            int constant = i;
            double[] position = point.position().clone();
            double probe = position[i] + PROBE > 1 || (round % 2 == 1 && position[i] >= PROBE) ? -PROBE : PROBE;
            position[i] += probe;
            Predictions predicted = Predictions.of(simulator.predict(
                    rows.stream()
                            .filter(row -> round < 2
                                    ? reads(row, constant)
                                    : felt.contains(List.of(row.origin().number(), constant)))
                            .toList(),
                    space.chipAt(position)));
            for (int r = 0; r < slopes.size(); r++) {
                Residual old = point.residuals().get(r);
                double[] own = slopes.get(r);
                predicted.logRatio(old).ifPresent(logRatio -> own[constant] = (logRatio - old.logRatio()) / probe);
                if (own[constant] != 0) {
                    felt.add(List.of(old.row().origin().number(), constant));
                }
            }
        }
        return point.withSlopes(slopes);
    }

    private boolean reads(Measurement row, int constant) {
        return simulator.reads(row, space.constants().get(constant).constant());
    }
}
