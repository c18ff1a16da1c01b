package aicsim.kernel.matmul.library.ascend910b;

import aicsim.hardware.chip.Figure;
import aicsim.kernel.matmul.library.Problem;
import aicsim.kernel.matmul.library.Rule;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import java.util.Optional;

/** Keeps an operand in its half of L1: a short A that many tiles share, or a small B under a very tall A. */
record FullLoad910B(Side kept) implements Rule {
    private static final int TALLNESS = 16;
    private static final int SHORT_K = 256;

    @Override
    public Strategy strategy() {
        return Strategy.FULL_LOAD;
    }

    @Override
    public Optional<Side> fullLoad() {
        return Optional.of(kept);
    }

    @Override
    public Optional<String> reason(Problem problem) {
        MatmulShape shape = problem.shape();
        if (shape.isGrouped()
                || shape.convertsWeights()
                || shape.planes(kept) > 1
                || 2 * problem.l1Bytes(kept) > problem.chip().get(Figure.L1_SIZE)) {
            return Optional.empty();
        }
        Draft tile = draft(problem);
        boolean reused = problem.tiles(tile.baseM, tile.baseN) > problem.cores();
        boolean applies = kept == Side.A
                ? reused && shape.m() <= tile.baseM
                : shape.k() <= SHORT_K
                        && (long) shape.batch() * shape.m() > (long) TALLNESS * Math.max(shape.k(), shape.n());
        return applies ? Optional.of(Rule.keeping(kept)) : Optional.empty();
    }

    @Override
    public Draft draft(Problem problem) {
        return new Plain910B().draft(problem);
    }
}
