package aicsim.kernel.matmul.library.ascend950;

import aicsim.hardware.chip.Figure;
import aicsim.kernel.matmul.library.Depths;
import aicsim.kernel.matmul.library.Problem;
import aicsim.kernel.matmul.library.Rule;
import aicsim.kernel.matmul.order.SlidingWindow;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.Strategy;
import java.util.Optional;

/** The 950 library's general kernel (ASWT): a searched tile, the sliding window and, if unbatched, tail split. */
record Plain950() implements Rule {
    @Override
    public Strategy strategy() {
        return Strategy.PLAIN;
    }

    @Override
    public Optional<String> reason(Problem problem) {
        Draft tile = new TileSearch(problem).draft();
        return Optional.of("the library's general kernel, whose search finds that " + tile.baseM + "x" + tile.baseN
                + " best trades reuse against busy cores"
                + problem.idleLastRound(tile).map(idle -> "; " + idle).orElse(""));
    }

    @Override
    public Draft draft(Problem problem) {
        Draft draft = new TileSearch(problem).draft();
        double l1 = problem.chip().get(Figure.L1_SIZE);
        int sides = draft.baseM + draft.baseN;
        draft.baseK = Depths.baseK(problem, draft);
        draft.order = new SlidingWindow();
        if (problem.shape().batch() == 1) {
            draft.setL1K(Depths.usualChunk(problem, draft.baseK, sides, l1));
            draft.tailSplit = true;
        } else {
            draft.setL1K(Depths.grownChunk(problem, draft));
            draft.l1Buffers = Depths.slots(problem, draft.l1Ka, sides, l1);
        }
        return draft;
    }
}
