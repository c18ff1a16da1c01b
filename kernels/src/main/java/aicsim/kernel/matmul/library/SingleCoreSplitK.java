package aicsim.kernel.matmul.library;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Family;
import aicsim.kernel.matmul.order.BlockOrder;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The 910B library's kernel for a very long K, or one whose rows collide in memory. A core keeps 384 × 384 of A in L1
 * while B streams across its block of C, which trades three quarters of the loads for a store with every strip.
 */
public record SingleCoreSplitK() implements Rule {
    private static final int LONG_K = 27_392;
    private static final int SIDE = 128;
    private static final int STEP_BYTES = 256;
    private static final int STEPS_PER_STRIP = 3;
    private static final int WIDEST_BLOCK = 3072;
    private static final int ALIGNED_BYTES = 256;

    /** Whether K is so long that the library splits it in one way or another. */
    public static boolean hasLongK(MatmulShape shape) {
        return shape.k() >= LONG_K;
    }

    @Override
    public Strategy strategy() {
        return Strategy.SINGLE_CORE_SPLIT_K;
    }

    @Override
    public Optional<String> reason(Problem problem) {
        MatmulShape shape = problem.shape();
        boolean wanted = hasLongK(shape) || rowsCollide(problem);
        if (!wanted || !shape.allowsStrips() || !fillsCores(problem, blocks(problem))) {
            return Optional.empty();
        }
        return Optional.of((hasLongK(shape) ? "K is at least " + LONG_K : "the operands' rows collide in memory")
                + ", so each core keeps strips of A in L1 and adds up their products in a workspace");
    }

    @Override
    public Draft draft(Problem problem) {
        Draft draft = problem.draft(SIDE, SIDE);
        draft.baseK = problem.elementsIn(STEP_BYTES);
        draft.setL1K(STEPS_PER_STRIP * draft.baseK);
        draft.order = blocks(problem);
        return draft;
    }

    /** A block for each core, in as few columns as keep a block narrow enough and the cores busy. */
    public static BlockOrder blocks(Problem problem) {
        int cores = problem.cores();
        int fewest = Math.min(cores, Ints.ceilDiv(problem.shape().n(), WIDEST_BLOCK));
        List<BlockOrder> candidates = IntStream.rangeClosed(fewest, cores)
                .filter(columns -> cores % columns == 0)
                .mapToObj(columns -> blocks(problem, cores / columns, columns))
                .toList();
        return candidates.stream()
                .filter(blocks -> fillsCores(problem, blocks))
                .findFirst()
                .orElse(candidates.get(0));
    }

    private static BlockOrder blocks(Problem problem, int rows, int columns) {
        MatmulShape shape = problem.shape();
        return new BlockOrder(
                Ints.up(Ints.ceilDiv(shape.m(), rows), Family.CUBE_BLOCK),
                Ints.up(Ints.ceilDiv(shape.n(), columns), problem.elementsIn(ALIGNED_BYTES)));
    }

    /**
     * The library asks more of an N that its general kernel handles well. That a block must be a tile high is inferred
     * from its tests, which refuse 1024 × 1024 × 30720.
     */
    private static boolean fillsCores(Problem problem, BlockOrder blocks) {
        MatmulShape shape = problem.shape();
        if (blocks.blockM() < SIDE) {
            return false;
        }
        double filled = (double) shape.m() * shape.n() / blocks.blockM() / blocks.blockN() / problem.cores();
        return (isAligned(problem, shape.n()) && isBetween(shape.n(), 896, 2048))
                ? blocks.blockN() > 640 && filled >= 0.85
                : blocks.blockN() >= 512 && filled >= 0.7;
    }

    /** The library's two ranges of shapes whose pitches are large powers of two. */
    private static boolean rowsCollide(Problem problem) {
        MatmulShape shape = problem.shape();
        int m = shape.m();
        int n = shape.n();
        if (shape.transA()) {
            return !shape.transB()
                    && shape.k() >= 11_000
                    && isAligned(problem, n)
                    && ((m % 8192 == 0 && n >= 6144) || (n % 8192 == 0 && m >= 6144));
        }
        return shape.transB()
                && !shape.blockedB()
                && shape.type().bits() == 16
                && problem.cores() == 24
                && shape.k() % 16_384 == 0
                && isBetween(m, 1280, 8192)
                && isBetween(n, 1280, 8192)
                && !problem.library().nd2nz(problem, Strategy.PLAIN).contains(Side.B.role());
    }

    private static boolean isAligned(Problem problem, int elements) {
        return elements % problem.elementsIn(ALIGNED_BYTES) == 0;
    }

    private static boolean isBetween(int size, int least, int most) {
        return size >= least && size <= most;
    }
}
