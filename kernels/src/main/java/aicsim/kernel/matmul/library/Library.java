package aicsim.kernel.matmul.library;

import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The vendor's rules for tiling a matmul on one family of chips. The family's data file names the implementation, which
 * has a public constructor without parameters and no state.
 */
public interface Library {
    static Library of(Family family) {
        return Libraries.of(family);
    }

    /** The rules that the library tries for this shape, in order. */
    List<Rule> rules(MatmulShape shape);

    /** The rule that tiles a strategy which a user asks for. A full load keeps the operand {@code kept} in L1. */
    Rule ruleFor(Strategy strategy, Side kept);

    /** How the library shares K among cores: {@code STREAM_K} or {@code SPLIT_K}. */
    Strategy kSplit();

    /** Gives a new tile its extents along K, which hold unless a rule or a user sets others. */
    void setDefaultDepths(Draft draft, DataType type);

    /** Sends C through the vector cores if the library would although it need not, and says why. */
    default Optional<String> rerouteOutput(Problem problem, Draft draft) {
        return Optional.empty();
    }

    /** The roles of the ND operands that are first rewritten as NZ. */
    default Set<String> nd2nz(Problem problem, Strategy strategy) {
        return Set.of();
    }

    /** Whether B is read past L2 whatever room there is, so that no earlier call can have left it there. */
    default boolean keepsWeightsOutOfL2(Problem problem, Draft draft) {
        return false;
    }

    /** The roles of the inputs that are read past L2. */
    default Set<String> bypass(Problem problem, Draft draft) {
        return Set.of();
    }
}
