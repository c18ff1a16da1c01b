package aicsim.kernel.matmul.library;

import aicsim.kernel.matmul.order.TileOrder;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.Strategy;
import java.util.Optional;

/** All experts in one launch, with a fixed tile: the loads are not known when a library chooses. */
public record Grouped(int baseM, int baseN, TileOrder order, boolean tailSplit) implements Rule {
    @Override
    public Strategy strategy() {
        return Strategy.GROUPED;
    }

    @Override
    public Optional<String> reason(Problem problem) {
        return Optional.of("one launch runs the experts in turn, and skips those without rows");
    }

    @Override
    public Draft draft(Problem problem) {
        Draft draft = problem.draft(baseM, baseN);
        draft.order = order;
        draft.tailSplit = tailSplit;
        return draft;
    }
}
