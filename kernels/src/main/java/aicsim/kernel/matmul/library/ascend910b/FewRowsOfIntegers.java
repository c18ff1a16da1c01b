package aicsim.kernel.matmul.library.ascend910b;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Figure;
import aicsim.kernel.matmul.library.Problem;
import aicsim.kernel.matmul.library.Rule;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import java.util.Optional;

/**
 * QuantBatchMatmulV3 for a short A: one tile has all the rows, and N is spread over the cores. Up to 64 rows this is the
 * vendor's rule for NZ weights. Beyond that its tiler is closed, and this is the habit of its tuned tilings.
 */
record FewRowsOfIntegers() implements Rule {
    private static final int MOST_ROWS = 256;
    private static final int MOST_ROWS_OF_OPEN_RULE = 64;
    private static final int COLUMN_STEP = 32;
    private static final int NARROWEST = 64;
    private static final int WIDEST = 512;
    private static final int USUAL_WIDTH = 256;

    @Override
    public Strategy strategy() {
        return Strategy.PLAIN;
    }

    /** Rows of an ND operand that lie along N would be cut short by such tiles. */
    @Override
    public Optional<String> reason(Problem problem) {
        MatmulShape shape = problem.shape();
        if (!shape.isSingle() || shape.m() > MOST_ROWS || !(shape.blockedB() || shape.transB())) {
            return Optional.empty();
        }
        boolean open = shape.m() <= MOST_ROWS_OF_OPEN_RULE && !shape.transA() && !shape.transB();
        return Optional.of(
                "the quantised kernel keeps m whole and spreads n over the cores" + (open ? "" : " (inferred)"));
    }

    @Override
    public Draft draft(Problem problem) {
        int rows = problem.padded(Side.A);
        int share = Ints.up(Ints.ceilDiv(problem.shape().n(), problem.cores()), COLUMN_STEP);
        int fitting = (int) Math.min(WIDEST, problem.size(Figure.L0C_SIZE) / Float.BYTES / rows);
        int rounds = Ints.ceilDiv(share, Math.max(COLUMN_STEP, Ints.down(fitting, COLUMN_STEP)));
        int columns = rows <= MOST_ROWS_OF_OPEN_RULE && share > WIDEST
                ? USUAL_WIDTH
                : Math.max(NARROWEST, Ints.up(Ints.ceilDiv(share, rounds), COLUMN_STEP));
        return Plain910B.complete(problem, problem.draft(rows, columns));
    }
}
