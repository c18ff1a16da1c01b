package aicsim.kernel.matmul.library;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Figure;
import aicsim.kernel.Kernel;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import java.util.Optional;

/**
 * Many batches that each fit L1 twice: whole batches are dealt to the cores, and moved several at a time. A batch that
 * does not fit L0 is cut into tiles of {@code baseM} × {@code baseN}.
 */
public record IterBatch(int baseM, int baseN) implements Rule {
    private static final double LEAST_BALANCE = 0.8;

    @Override
    public Strategy strategy() {
        return Strategy.ITER_BATCH;
    }

    @Override
    public Optional<String> reason(Problem problem) {
        MatmulShape shape = problem.shape();
        int cores = problem.cores();
        if (shape.batch() <= cores
                || shape.blockedB()
                || 2 * (problem.l1Bytes(Side.A) + problem.l1Bytes(Side.B))
                        > problem.chip().get(Figure.L1_SIZE)) {
            return Optional.empty();
        }
        double balance = (double) shape.batch() / Ints.up(shape.batch(), cores);
        return fitsL0(problem) || balance >= LEAST_BALANCE
                ? Optional.of("whole batches fit in L1, so they are moved several at a time")
                : Optional.empty();
    }

    @Override
    public Draft draft(Problem problem) {
        Draft draft = fitsL0(problem) ? problem.draft(Kernel.MAX_SIZE, Kernel.MAX_SIZE) : problem.draft(baseM, baseN);
        draft.baseK = Depths.baseK(problem, draft);
        draft.setL1K(draft.baseK);
        return draft;
    }

    private static boolean fitsL0(Problem problem) {
        return 2 * problem.l1Bytes(Side.A) <= problem.chip().get(Figure.L0A_SIZE)
                && 2 * problem.l1Bytes(Side.B) <= problem.chip().get(Figure.L0B_SIZE)
                && 2.0 * Float.BYTES * problem.padded(Side.A) * problem.padded(Side.B)
                        <= problem.chip().get(Figure.L0C_SIZE);
    }
}
