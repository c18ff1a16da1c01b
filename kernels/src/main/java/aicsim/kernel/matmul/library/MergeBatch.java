package aicsim.kernel.matmul.library;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.kernel.Kernel;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Strategy;
import java.util.Optional;

/** Very many tiny batches: stacking them wastes MACs, and saves instructions. */
public record MergeBatch() implements Rule {
    private static final int LEAST_STACK = 4;
    private static final int STEP_K = 64;
    private static final int MOST_STEPS = 16;

    @Override
    public Strategy strategy() {
        return Strategy.MERGE_BATCH;
    }

    @Override
    public Optional<String> reason(Problem problem) {
        MatmulShape shape = problem.shape();
        boolean applies = shape.batch() >= LEAST_STACK * problem.cores()
                && Ints.up(shape.k(), Family.CUBE_BLOCK) >= STEP_K
                && shape.m() <= shape.n()
                && !shape.blockedB()
                && shape.type() != DataType.FP32
                && stackFits(problem, problem.kUnit());
        return applies
                ? Optional.of("the batches are tiny, so several are stacked into each MMAD to save instructions")
                : Optional.empty();
    }

    @Override
    public Draft draft(Problem problem) {
        Draft draft = problem.draft(Kernel.MAX_SIZE, Kernel.MAX_SIZE);
        draft.baseK = STEP_K;
        while (draft.baseK > problem.kUnit() && !stackFits(problem, draft.baseK)) {
            draft.baseK /= 2;
        }
        draft.setL1K(Math.min(MOST_STEPS * draft.baseK, Ints.up(problem.shape().k(), draft.baseK)));
        return draft;
    }

    private static boolean stackFits(Problem problem, int baseK) {
        Draft stack = problem.draft(Kernel.MAX_SIZE, Kernel.MAX_SIZE);
        stack.strategy = Strategy.MERGE_BATCH;
        stack.baseK = baseK;
        stack.setL1K(baseK);
        stack.l0Batch = LEAST_STACK;
        stack.l1Batch = LEAST_STACK;
        stack.l0cBuffers = 2;
        return problem.footprint(stack).fits();
    }
}
