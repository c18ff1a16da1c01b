package aicsim.kernel.matmul.library;

import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import java.util.Optional;

/** One entry of a library's list, in which the first that applies wins. */
public interface Rule {
    Strategy strategy();

    /** Why the library would take this rule for the problem; empty if it would not. */
    Optional<String> reason(Problem problem);

    /** The rule's tiling. It must give one for any problem, since a user may ask for the strategy by name. */
    Draft draft(Problem problem);

    /** The reason of a rule that keeps this operand in L1. */
    static String keeping(Side kept) {
        return "all of " + kept + " fits in L1, so each core loads it once and only " + kept.other() + " streams";
    }

    /** The operand that the rule keeps in L1, if any. */
    default Optional<Side> fullLoad() {
        return Optional.empty();
    }
}
