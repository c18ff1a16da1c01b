package aicsim.kernel.matmul.library;

import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import java.util.Optional;
import java.util.Set;

/**
 * What a user's keys leave to the library.
 *
 * @param allowed the strategies that agree with the keys
 * @param fallback the one of them to take if the library would choose none
 * @param fullLoad the operand to keep in L1, if the keys name one
 */
public record Leeway(Set<Strategy> allowed, Strategy fallback, Optional<Side> fullLoad) {
    /** The operand for a full load that no rule chose: the named one, or else the smaller. */
    public Side sideToKeep(MatmulShape shape) {
        Side smaller = shape.broadcast().orElse(shape.m() <= shape.n() ? Side.A : Side.B);
        return fullLoad.orElse(shape.convertsWeights() ? Side.A : smaller);
    }

    boolean admits(Rule rule) {
        return allowed.contains(rule.strategy()) && (fullLoad.isEmpty() || fullLoad.equals(rule.fullLoad()));
    }
}
