package aicsim.kernel.matmul.library.ascend950;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.kernel.matmul.library.Depths;
import aicsim.kernel.matmul.library.Problem;
import aicsim.kernel.matmul.library.Rule;
import aicsim.kernel.matmul.order.SlidingWindow;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.kernel.matmul.work.Schedule;
import java.util.Optional;

/** Splits a long K when tiles would leave half of the cores idle: in the only round (SK), or in the last (DPSK). */
record StreamK() implements Rule {
    private static final int SIDE = 256;

    /** True FP32 is so slow that the library prefers small tiles to parts, and tests with those. */
    private static final int FP32_SIDE = 32;

    private static final int LEAST_K_BYTES = 8192;

    @Override
    public Strategy strategy() {
        return Strategy.STREAM_K;
    }

    @Override
    public Optional<String> reason(Problem problem) {
        MatmulShape shape = problem.shape();
        if (shape.isGrouped() || shape.convertsWeights() || shape.broadcast().isPresent()) {
            return Optional.empty();
        }
        int cores = problem.cores();
        int half = cores / 2;
        int side = shape.type() == DataType.FP32 ? FP32_SIDE : SIDE;
        if (problem.tiles(side, side) <= half
                && Ints.up(shape.k(), SIDE) * problem.elementBytes() >= Math.max(LEAST_K_BYTES, 256 * cores)) {
            return Optional.of("whole tiles would leave half of the cores idle, so they share K (SK)");
        }
        double tiles = problem.tiles(SIDE, SIDE);
        double leftover = tiles % cores;
        boolean lastRoundIdles = tiles >= cores && leftover > 0 && leftover <= half;
        return lastRoundIdles
                        && shape.batch() == 1
                        && shape.m() % SIDE == 0
                        && shape.n() % SIDE == 0
                        && shape.k() * problem.elementBytes() >= Math.max(LEAST_K_BYTES, 128 * cores)
                ? Optional.of("the last round would leave half of the cores idle, so they share its K (DPSK)")
                : Optional.empty();
    }

    @Override
    public Draft draft(Problem problem) {
        Draft draft = problem.draft(evenSide(problem, Side.A), evenSide(problem, Side.B));
        draft.strategy = strategy();
        draft.order = new SlidingWindow();
        int part = Schedule.partLength(
                problem.shape(), Schedule.partsThatFill(problem.shape(), draft.build(), problem.cores()));
        int run = problem.elementsIn(128);
        draft.baseK =
                Math.min(Ints.up(part, problem.kUnit()), Math.max(run, Ints.down(Depths.l0Room(problem, draft), run)));
        draft.setL1K(Depths.grownChunk(problem, draft));
        return draft;
    }

    /** Tiles of one size. A count that two parts each would nearly fill the cores with is raised until they do. */
    private static int evenSide(Problem problem, Side side) {
        int extent = problem.shape().extent(side);
        int count = Ints.ceilDiv(extent, SIDE);
        int half = problem.cores() / 2;
        if (count > problem.cores() / 3 && count < half && problem.tiles(SIDE, SIDE) == count) {
            count = half;
        }
        return Ints.up(Ints.ceilDiv(extent, count), Family.CUBE_BLOCK);
    }
}
