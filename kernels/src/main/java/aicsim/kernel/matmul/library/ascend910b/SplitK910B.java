package aicsim.kernel.matmul.library.ascend910b;

import aicsim.kernel.matmul.library.Problem;
import aicsim.kernel.matmul.library.Rule;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Strategy;
import java.util.Optional;

/** The 910B library's multi-core split-K, for a long K and too few tiles. */
record SplitK910B() implements Rule {
    private static final int SIDE = 128;
    private static final int LEAST_K_PER_CORE = 384;

    @Override
    public Strategy strategy() {
        return Strategy.SPLIT_K;
    }

    @Override
    public Optional<String> reason(Problem problem) {
        MatmulShape shape = problem.shape();
        boolean applies = shape.isSingle()
                && !shape.convertsWeights()
                && shape.k() >= LEAST_K_PER_CORE * problem.cores()
                && 2 * problem.tiles(SIDE, SIDE) < problem.cores();
        return applies
                ? Optional.of("whole tiles would leave half of the cores idle, so they share K")
                : Optional.empty();
    }

    @Override
    public Draft draft(Problem problem) {
        return Plain910B.complete(problem, problem.draft(SIDE, SIDE));
    }
}
