package aicsim.kernel.matmul.library.ascend910b;

import aicsim.hardware.chip.DataType;
import aicsim.kernel.matmul.library.Problem;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import java.util.Set;
import java.util.TreeSet;

/** Which ND operands MatMulV3 has the vector cores rewrite as NZ. The quantised, batched and grouped operators rewrite none. */
final class Rewrites910B {
    private static final int LONGEST_ND_ROW = 65_535;
    private static final int ALIGNED_BYTES = 256;
    private static final int ROW_AND_A_HALF_BYTES = 384;

    /** Rows this many 16-bit elements apart meet in one bank. */
    private static final int COLLIDING_PITCH = 16_384;

    private Rewrites910B() {}

    /** The operands' roles. */
    static Set<String> of(Problem problem, Strategy strategy) {
        MatmulShape shape = problem.shape();
        Set<String> roles = new TreeSet<>();
        for (Side side : Side.BOTH) {
            if (!shape.isBlocked(side)
                    && (loadsBadly(shape, side, strategy) || (side == Side.B && rowsOfBCollide(problem)))) {
                roles.add(side.role());
            }
        }
        return shape.isSingle() && !shape.convertsWeights() && !shape.multipliesIntegers() ? roles : Set.of();
    }

    static boolean isAligned(MatmulShape shape, Side side) {
        return shape.type().bytes(shape.rowLength(side)) % ALIGNED_BYTES == 0;
    }

    private static boolean loadsBadly(MatmulShape shape, Side side, Strategy strategy) {
        long bytes = shape.type().bytes(shape.rowLength(side));
        boolean exempt = isAligned(shape, side)
                || bytes == ROW_AND_A_HALF_BYTES
                || (bytes < ALIGNED_BYTES && bytes % 32 == 0)
                || shape.type() == DataType.FP32
                || (strategy.splitsK() && bytes > ROW_AND_A_HALF_BYTES);
        return !exempt || shape.rowLength(side) > LONGEST_ND_ROW;
    }

    private static boolean rowsOfBCollide(Problem problem) {
        MatmulShape shape = problem.shape();
        if (shape.type().bits() != 16 || shape.m() < 4096) {
            return false;
        }
        return shape.transB()
                ? !shape.transA()
                        && shape.k() == COLLIDING_PITCH
                        && shape.m() <= 4480
                        && shape.n() >= 7168
                        && problem.cores() >= 24
                : shape.n() % COLLIDING_PITCH == 0 && shape.k() >= 6656;
    }
}
