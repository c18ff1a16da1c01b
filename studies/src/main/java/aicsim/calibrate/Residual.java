package aicsim.calibrate;

import aicsim.hardware.aicore.PipeKind;
import aicsim.validate.Measurement;
import aicsim.validate.Prediction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.util.MathArrays;

/**
 * One measured time that the fit tries to match, with a linear model of how its simulation responds to the parameters.
 *
 * @param pipe whose busy time it is; empty for the kernel's time
 * @param logRatio of the simulated time to the measured one
 * @param slopes of {@code logRatio} along each parameter's position
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
record Residual(Measurement row, Optional<PipeKind> pipe, double logRatio, double[] slopes) {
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
    static List<Residual> of(Prediction prediction, int parameterCount) {
        List<Optional<PipeKind>> times = new ArrayList<>(List.of(Optional.empty()));
        prediction.pipeUs().keySet().forEach(pipe -> times.add(Optional.of(pipe)));
        return times.stream()
                .map(pipe -> new Residual(
                        prediction.measurement(), pipe, logRatio(prediction, pipe), new double[parameterCount]))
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
        return logRatio + MathArrays.linearCombination(slopes, move);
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
        return new Residual(row, pipe, newLogRatio, newSlopes);
    }

    /** The slopes with the least change that explains what a move led to: Broyden's update. */
    double[] slopesExplaining(double[] move, double observed) {
        double surprise = (observed - after(move)) / MathArrays.linearCombination(move, move);
        return MathArrays.ebeAdd(slopes, MathArrays.scale(surprise, move));
    }
}
