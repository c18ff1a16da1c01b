package aicsim.validate;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/**
 * A distribution of relative errors, as fractions. All figures but the bias are of their absolute values.
 *
 * @param bias the mean signed error; below zero, the model is too fast
 */
public record Errors(int count, double median, double mean, double p90, double max, double bias) {
    /** The signed error of a time, as a fraction of the time that it is judged by. */
    static double relative(double time, double reference) {
        return time / reference - 1;
    }

    /** Empty if there are none. */
    public static Optional<Errors> of(DoubleStream signed) {
        double[] errors = signed.toArray();
        if (errors.length == 0) {
            return Optional.empty();
        }
        double[] sizes = Arrays.stream(errors).map(Math::abs).sorted().toArray();
        return Optional.of(new Errors(
                sizes.length,
                quantile(sizes, 0.5),
                mean(sizes),
                quantile(sizes, 0.9),
                quantile(sizes, 1),
                mean(errors)));
    }

    /** Of the points that have an error. */
    static <P> Optional<Errors> of(List<P> points, Function<P, Optional<Double>> error) {
        return of(points.stream().map(error).flatMap(Optional::stream).mapToDouble(Double::doubleValue));
    }

    /** Interpolated between ranks, as NumPy and spreadsheets do. */
    private static double quantile(double[] sorted, double share) {
        double rank = share * (sorted.length - 1);
        double below = sorted[(int) rank];
        return below + (sorted[(int) Math.ceil(rank)] - below) * (rank % 1);
    }

    /** Summed in order, since the compensated sum of streams differs between JDKs. */
    private static double mean(double[] values) {
        return Arrays.stream(values).reduce(0, Double::sum) / values.length;
    }
}
