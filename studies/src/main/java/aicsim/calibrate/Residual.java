package aicsim.calibrate;

import aicsim.hardware.aicore.PipeKind;
import aicsim.validate.Measurement;
import aicsim.validate.Prediction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.util.MathArrays;

/**
 * One measured time that the fit tries to match, with a linear model of how its simulation responds to the parameters.
 *
 * @param pipe whose busy time it is; empty for the kernel's time
 * @param harness whose overhead the measured time holds
 * @param logRatio of the simulated time to the measured one
 * @param slopes of {@code logRatio} along each constant's position
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
record Residual(Measurement row, Optional<PipeKind> pipe, Optional<Harness> harness, double logRatio, double[] slopes) {
    /** Repeats of a measurement differ by this share of its time, and by {@link #NOISE_US} besides. */
    private static final double NOISE = 0.02;

    private static final double NOISE_US = 0.4;

    /** Of Student's t. Its tails are then so heavy that a mislabelled row pulls less the further off it is. */
    private static final double DEGREES_OF_FREEDOM = 3;

    /** Profilers count some stalls as busy time, so a pipe's time says less than the kernel's. */
    private static final double PIPE_WEIGHT = 0.5;

    /** Keeps the logarithm finite for a measured pipe that the simulation never uses. */
    private static final double LEAST_RATIO = 1e-3;

    /** The row's residuals, with no slopes yet. */
    static List<Residual> of(Prediction prediction, FitSpace space) {
        List<Optional<PipeKind>> times = new ArrayList<>(List.of(Optional.empty()));
        prediction.pipeUs().keySet().forEach(pipe -> times.add(Optional.of(pipe)));
        return times.stream()
                .map(pipe -> new Residual(
                        prediction.measurement(),
                        pipe,
                        pipe.isEmpty() ? space.harnessOf(prediction.measurement()) : Optional.empty(),
                        logRatio(prediction, pipe),
                        new double[space.constants().size()]))
                .toList();
    }

    double logRatioIn(Prediction prediction) {
        return logRatio(prediction, pipe);
    }

    private static double logRatio(Prediction prediction, Optional<PipeKind> pipe) {
        double error = pipe.flatMap(prediction::error).orElseGet(prediction::error);
        return StrictMath.log(Math.max(LEAST_RATIO, 1 + error));
    }

    /** What a log ratio is multiplied by to be in units of the noise. A pipe counts by its share of the kernel's time. */
    double weight() {
        return pipe.map(row.pipeUs()::get)
                        .map(busy -> PIPE_WEIGHT * Math.min(1, busy / row.timeUs()))
                        .orElse(1.0)
                / (NOISE + NOISE_US / row.timeUs());
    }

    /** The log ratio that the slopes expect after a move. */
    double after(double[] move) {
        double ratio = logRatio;
        for (int i = 0; i < slopes.length; i++) {
            ratio += slopes[i] * move[i];
        }
        return ratio;
    }

    /** A log ratio of the simulated time, once the harness's overhead is added to that time. */
    double withOverhead(double ratio, double[] position) {
        return harness.map(own -> StrictMath.log(StrictMath.exp(ratio) + own.micros(position) / row.timeUs()))
                .orElse(ratio);
    }

    /** The derivatives of {@link #withOverhead} along every parameter. */
    double[] gradient(double ratio, double[] position) {
        double[] gradient = Arrays.copyOf(slopes, position.length);
        harness.ifPresent(own -> {
            double simulatedUs = StrictMath.exp(ratio) * row.timeUs();
            double totalUs = simulatedUs + own.micros(position);
            MathArrays.scaleInPlace(simulatedUs / totalUs, gradient);
            gradient[own.index()] = own.slope(position) / totalUs;
        });
        return gradient;
    }

    /** The signed root of twice the negative log-likelihood of this log ratio, which least squares can minimise. */
    double misfit(double ratio) {
        double z = ratio * weight();
        return Math.copySign(Math.sqrt((DEGREES_OF_FREEDOM + 1) * StrictMath.log1p(z * z / DEGREES_OF_FREEDOM)), z);
    }

    /** The derivative of {@link #misfit}. */
    double misfitSlope(double ratio) {
        double z = ratio * weight();
        double misfit = misfit(ratio);
        double zPerMisfit = misfit == 0 ? Math.sqrt(DEGREES_OF_FREEDOM / (DEGREES_OF_FREEDOM + 1)) : z / misfit;
        return weight() * zPerMisfit * (DEGREES_OF_FREEDOM + 1) / (DEGREES_OF_FREEDOM + z * z);
    }

    Residual with(double newLogRatio, double[] newSlopes) {
        return new Residual(row, pipe, harness, newLogRatio, newSlopes);
    }

    /** The slopes with the least change that explains what a move led to: Broyden's update, in which zeros stay. */
    double[] slopesExplaining(double[] move, double observed) {
        double[] felt = new double[slopes.length];
        Arrays.setAll(felt, i -> slopes[i] == 0 ? 0 : move[i]);
        double squared = MathArrays.linearCombination(felt, felt);
        return squared == 0
                ? slopes
                : MathArrays.ebeAdd(slopes, MathArrays.scale((observed - after(move)) / squared, felt));
    }
}
