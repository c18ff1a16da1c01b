package aicsim.calibrate;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.RealVector;

/** Which parameters the measurements can determine, judged by the slopes. */
final class Identifiability {
    /** A parameter is determined if the rows alone place it this many times more closely than the prior does. */
    private static final double LEAST_GAIN = 2;

    private Identifiability() {}

    /**
     * The given parameters, and those that have an effect which the others cannot imitate. This is Gram-Schmidt with
     * pivoting: of two parameters that always act together, only the stronger is chosen. A barred one never is.
     */
    static BitSet determined(FitPoint point, BitSet given, BitSet barred) {
        List<RealVector> effects = IntStream.range(0, point.position().length)
                .mapToObj(parameter -> effectOf(parameter, point))
                .toList();
        barred.stream().forEach(parameter -> effects.get(parameter).set(0));
        BitSet chosen = new BitSet();
        given.stream().forEach(parameter -> choose(parameter, effects, chosen));
        for (Optional<Integer> next = strongest(effects); next.isPresent(); next = strongest(effects)) {
            choose(next.get(), effects, chosen);
        }
        return chosen;
    }

    static boolean hasEffect(int parameter, FitPoint point) {
        return effectOf(parameter, point).getNorm() > 0;
    }

    /** How each residual changes, in units of its noise, when the parameter moves by the prior's spread. */
    private static RealVector effectOf(int parameter, FitPoint point) {
        return new ArrayRealVector(point.residuals().stream()
                .mapToDouble(residual -> residual.gradient(residual.logRatio(), point.position())[parameter]
                        * residual.weight()
                        * FitPoint.PRIOR_SPREAD)
                .toArray());
    }

    private static Optional<Integer> strongest(List<RealVector> effects) {
        return IntStream.range(0, effects.size())
                .boxed()
                .max(Comparator.comparingDouble(
                        parameter -> effects.get(parameter).getNorm()))
                .filter(parameter -> effects.get(parameter).getNorm() >= LEAST_GAIN);
    }

    /** Takes what this parameter can imitate out of every effect, its own included. */
    private static void choose(int parameter, List<RealVector> effects, BitSet chosen) {
        chosen.set(parameter);
        if (effects.get(parameter).getNorm() > 0) {
            RealVector direction = effects.get(parameter).unitVector();
            effects.forEach(effect -> effect.combineToSelf(1, -effect.dotProduct(direction), direction));
        }
    }
}
