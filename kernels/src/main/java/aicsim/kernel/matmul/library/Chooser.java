package aicsim.kernel.matmul.library;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Family;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.kernel.matmul.work.Schedule;
import java.util.Optional;

/** Chooses a strategy and a tile by the rules of the chip's {@link Library}. */
public final class Chooser {
    private Chooser() {}

    public static Choice choose(Problem problem, Leeway leeway) {
        Library library = problem.library();
        for (Rule rule : library.rules(problem.shape())) {
            Optional<String> reason = leeway.admits(rule) ? rule.reason(problem) : Optional.empty();
            if (reason.isPresent()) {
                Draft draft = draft(problem, rule, rule.strategy());
                if (leanest(problem, draft).fits()) {
                    return new Choice(draft, reason.get());
                }
            }
        }
        Strategy strategy = leeway.fallback();
        Rule rule = library.ruleFor(strategy, leeway.sideToKeep(problem.shape()));
        return new Choice(draft(problem, rule, strategy), strategy + " was asked for; the tile is the library's");
    }

    /** The rules know the real chips' buffers. Where a chip has less, or an epilogue needs more, the tile is halved. */
    private static Draft draft(Problem problem, Rule rule, Strategy strategy) {
        Draft draft = rule.draft(problem);
        draft.strategy = strategy;
        draft.fullLoad = rule.fullLoad();
        while (strategy != Strategy.MERGE_BATCH && Math.max(draft.baseM, draft.baseN) > Family.CUBE_BLOCK) {
            Footprint leanest = leanest(problem, draft);
            if (leanest.fits()) {
                break;
            }
            Side side = draft.fullLoad
                    .filter(kept -> !leanest.l1().fits() && draft.base(kept) > Family.CUBE_BLOCK)
                    .orElse(draft.baseM >= draft.baseN ? Side.A : Side.B);
            draft.setBase(side, Ints.up(draft.base(side) / 2, Family.CUBE_BLOCK));
        }
        if (strategy.splitsK()) {
            draft.splitK = Schedule.partsThatFill(problem.shape(), draft.build(), problem.cores());
        }
        return draft;
    }

    /** What the draft's tile takes with the shortest steps along K. */
    private static Footprint leanest(Problem problem, Draft draft) {
        Draft lean = problem.defaults(draft.baseM, draft.baseN);
        lean.strategy = draft.strategy;
        lean.fullLoad = draft.fullLoad;
        lean.baseK = problem.shape().leastStep();
        lean.setL1K(lean.baseK);
        lean.scaleL1K = lean.baseK;
        return problem.footprint(lean);
    }
}
