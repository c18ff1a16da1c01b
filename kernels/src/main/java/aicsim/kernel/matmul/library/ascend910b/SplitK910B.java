package aicsim.kernel.matmul.library.ascend910b;

import aicsim.hardware.chip.DataType;
import aicsim.kernel.matmul.library.Problem;
import aicsim.kernel.matmul.library.Rule;
import aicsim.kernel.matmul.library.SingleCoreSplitK;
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
                && 2 * problem.tiles(SIDE, SIDE) < problem.cores()
                && isLongEnough(problem);
        return applies
                ? Optional.of("whole tiles would leave half of the cores idle, so they share K")
                : Optional.empty();
    }

    @Override
    public Draft draft(Problem problem) {
        return Plain910B.complete(problem, problem.draft(SIDE, SIDE));
    }

    /** The general rule leaves out the layout of a linear layer, in which only B is transposed. */
    private static boolean isLongEnough(Problem problem) {
        MatmulShape shape = problem.shape();
        int longerSide = Math.max(shape.m(), shape.n());
        boolean onlyB = shape.transB() && !shape.transA();
        boolean onlyA = shape.transA() && !shape.transB();
        return SingleCoreSplitK.hasLongK(shape)
                || (!onlyB && shape.k() >= LEAST_K_PER_CORE * problem.cores())
                || (onlyA && longerSide <= 256 && shape.k() >= 1000 && shape.k() <= 4608)
                || (shape.type() == DataType.FP32 && longerSide <= 64 && shape.k() >= 6144);
    }
}
