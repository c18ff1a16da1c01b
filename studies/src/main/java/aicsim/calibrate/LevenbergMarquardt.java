package aicsim.calibrate;

import java.util.BitSet;
import java.util.List;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresBuilder;
import org.apache.commons.math3.fitting.leastsquares.LevenbergMarquardtOptimizer;
import org.apache.commons.math3.fitting.leastsquares.MultivariateJacobianFunction;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.util.MathArrays;
import org.apache.commons.math3.util.Pair;

/**
 * The best position near a point if its slopes were exact, found by Levenberg-Marquardt without simulating anything.
 * That optimiser knows no bounds, so it is given an angle for each free parameter, whose sine spans the allowed range.
 */
final class LevenbergMarquardt implements MultivariateJacobianFunction {
    private static final int MAX_ITERATIONS = 60;
    private static final double TOLERANCE = 1e-6;

    /** At a bound the sine has no slope, and the optimiser could not leave it. */
    private static final double INNERMOST_START = 0.98;

    private final FitPoint from;
    private final double[] start;
    private final int[] free;
    private final double[] middle;
    private final double[] halfRange;

    private LevenbergMarquardt(FitPoint from, double[] start, BitSet free, double radius) {
        this.from = from;
        this.start = start;
        this.free = free.stream().toArray();
        this.middle = new double[this.free.length];
        this.halfRange = new double[this.free.length];
        for (int i = 0; i < middle.length; i++) {
            double low = Math.max(0, from.position()[this.free[i]] - radius);
            double high = Math.min(1, from.position()[this.free[i]] + radius);
            middle[i] = (low + high) / 2;
            halfRange[i] = (high - low) / 2;
        }
    }

    /** No parameter moves by more than {@code radius}, and only the free ones move. */
    static double[] best(FitPoint from, double[] start, BitSet free, double radius) {
        return free.isEmpty() ? from.position() : new LevenbergMarquardt(from, start, free, radius).solve();
    }

    private double[] solve() {
        double[] angles = new double[free.length];
        for (int i = 0; i < free.length; i++) {
            double sine = (from.position()[free[i]] - middle[i]) / halfRange[i];
            angles[i] = StrictMath.asin(Math.max(-INNERMOST_START, Math.min(INNERMOST_START, sine)));
        }
        return positionAt(new LevenbergMarquardtOptimizer()
                .withCostRelativeTolerance(TOLERANCE)
                .withInitialStepBoundFactor(1)
                .optimize(new LeastSquaresBuilder()
                        .model(this)
                        .start(angles)
                        .target(new double[from.residuals().size() + free.length])
                        .checker((iteration, previous, current) -> iteration >= MAX_ITERATIONS)
                        .maxIterations(Integer.MAX_VALUE)
                        .maxEvaluations(Integer.MAX_VALUE)
                        .build())
                .getPoint());
    }

    /** The terms of {@link FitPoint#cost}, and their derivatives by the angles. */
    @Override
    public Pair<RealVector, RealMatrix> value(RealVector angles) {
        double[] position = positionAt(angles);
        double[] move = MathArrays.ebeSubtract(position, from.position());
        List<Residual> residuals = from.residuals();
        double[] terms = new double[residuals.size() + free.length];
        double[][] jacobian = new double[terms.length][free.length];
        double[] perAngle = new double[free.length];
        for (int i = 0; i < free.length; i++) {
            perAngle[i] = halfRange[i] * StrictMath.cos(angles.getEntry(i));
            terms[i] = (position[free[i]] - start[free[i]]) / FitPoint.PRIOR_SPREAD;
            jacobian[i][i] = perAngle[i] / FitPoint.PRIOR_SPREAD;
        }
        for (int term = free.length; term < terms.length; term++) {
            Residual residual = residuals.get(term - free.length);
            double simulated = residual.after(move);
            double logRatio = residual.withOverhead(simulated, position);
            double[] gradient = residual.gradient(simulated, position);
            double slope = residual.misfitSlope(logRatio);
            terms[term] = residual.misfit(logRatio);
            for (int i = 0; i < free.length; i++) {
                jacobian[term][i] = slope * gradient[free[i]] * perAngle[i];
            }
        }
        return new Pair<>(new ArrayRealVector(terms, false), new Array2DRowRealMatrix(jacobian, false));
    }

    private double[] positionAt(RealVector angles) {
        double[] position = from.position().clone();
        for (int i = 0; i < free.length; i++) {
            position[free[i]] = middle[i] + halfRange[i] * StrictMath.sin(angles.getEntry(i));
        }
        return position;
    }
}
