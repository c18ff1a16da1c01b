package aicsim.kernel.matmul.library.ascend910b;

import static aicsim.hardware.chip.Family.CUBE_BLOCK;

import aicsim.hardware.chip.Figure;
import aicsim.kernel.matmul.library.Problem;
import aicsim.kernel.matmul.library.Rule;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import java.util.Optional;

/** Keeps an operand in its half of L1: a short A of 32-bit values, or a small B under a very tall A. */
record FullLoad910B(Side kept) implements Rule {
    private static final int TALLNESS = 16;
    private static final int SHORT_K = 256;
    private static final int LONG_K = 4096;
    private static final int STEP_OF_A = 256;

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
        boolean applies = kept == Side.A ? suitsA(problem) : suitsB(problem);
        return applies ? Optional.of(Rule.keeping(kept)) : Optional.empty();
    }

    @Override
    public Draft draft(Problem problem) {
        if (kept == Side.B || !suitsA(problem)) {
            return new Plain910B().draft(problem);
        }
        Draft draft = problem.draft(CUBE_BLOCK, CUBE_BLOCK);
        draft.baseK = STEP_OF_A;
        return Plain910B.complete(problem, draft);
    }

    private static boolean suitsA(Problem problem) {
        MatmulShape shape = problem.shape();
        return shape.type().bits() == Float.SIZE
                && shape.transB()
                && !shape.transA()
                && shape.m() <= CUBE_BLOCK
                && shape.n() > CUBE_BLOCK
                && shape.n() <= CUBE_BLOCK * problem.cores()
                && shape.k() >= LONG_K
                && shape.k() % problem.elementsIn(512) == 0;
    }

    private static boolean suitsB(Problem problem) {
        MatmulShape shape = problem.shape();
        boolean wholeBlocks = (shape.n() <= 256 && shape.n() % 32 == 0) || shape.n() == 384;
        return wholeBlocks
                && shape.k() <= SHORT_K
                && (long) shape.batch() * shape.m() > (long) TALLNESS * Math.max(shape.k(), shape.n())
                && !Rewrites910B.of(problem, Strategy.FULL_LOAD).contains(Side.B.role());
    }
}
