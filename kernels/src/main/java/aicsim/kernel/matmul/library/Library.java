package aicsim.kernel.matmul.library;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Family;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.kernel.matmul.work.Schedule;
import java.util.List;
import java.util.Optional;

/** Chooses a strategy and a tile as the vendor's library for the chip would. */
public final class Library {
    /** A tiling, and the reason for its strategy in one line. */
    public record Choice(Draft draft, String reason) {}

    private static final List<Rule> RULES_950 = List.of(
            new Grouped(),
            new StreamK(),
            new MergeBatch(),
            new IterBatch(),
            new FullLoad950(Side.A),
            new FullLoad950(Side.B),
            new Plain950());

    private static final List<Rule> RULES_910B = List.of(
            new Grouped(),
            new IterBatch(),
            new FullLoad910B(Side.A),
            new FullLoad910B(Side.B),
            new SplitK910B(),
            new Plain910B());

    private Library() {}

    public static Choice choose(Problem problem, Request request) {
        for (Rule rule : problem.is950() ? RULES_950 : RULES_910B) {
            Optional<String> reason = request.admits(rule) ? rule.reason(problem) : Optional.empty();
            if (reason.isPresent()) {
                Draft draft = draft(problem, rule, rule.strategy());
                if (leanest(problem, draft).fits()) {
                    return new Choice(draft, reason.get());
                }
            }
        }
        Strategy strategy = request.fallback();
        return new Choice(
                draft(problem, ruleFor(strategy, problem, request), strategy),
                strategy + " was asked for; the tile is the library's");
    }

    private static Rule ruleFor(Strategy strategy, Problem problem, Request request) {
        Side side = request.sideToKeep(problem.shape());
        return switch (strategy) {
            case PLAIN -> problem.is950() ? new Plain950() : new Plain910B();
            case FULL_LOAD -> problem.is950() ? new FullLoad950(side) : new FullLoad910B(side);
            case STREAM_K, SPLIT_K -> problem.is950() ? new StreamK() : new SplitK910B();
            case ITER_BATCH -> new IterBatch();
            case MERGE_BATCH -> new MergeBatch();
            case GROUPED -> new Grouped();
        };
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
        Draft lean = new Draft(problem.shape(), problem.chip().family(), draft.baseM, draft.baseN);
        lean.strategy = draft.strategy;
        lean.fullLoad = draft.fullLoad;
        lean.baseK = problem.shape().leastStep();
        lean.setL1K(lean.baseK);
        lean.scaleL1K = lean.baseK;
        return problem.footprint(lean);
    }
}
