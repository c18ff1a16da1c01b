package aicsim.kernel.matmul.library;

import aicsim.kernel.matmul.order.SlidingWindow;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.Strategy;
import java.util.Optional;

/** All experts in one launch, with the family's default tile: the loads are not known when a library chooses. */
record Grouped() implements Rule {
    private static final int SIDE = 256;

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
        Draft draft = problem.draft(problem.is950() ? SIDE : SIDE / 2, SIDE);
        if (problem.is950()) {
            draft.order = new SlidingWindow();
            draft.tailSplit = true;
        }
        return draft;
    }
}
