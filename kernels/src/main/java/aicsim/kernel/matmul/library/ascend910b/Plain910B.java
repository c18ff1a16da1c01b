package aicsim.kernel.matmul.library.ascend910b;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Family;
import aicsim.hardware.chip.Figure;
import aicsim.kernel.matmul.library.Depths;
import aicsim.kernel.matmul.library.Problem;
import aicsim.kernel.matmul.library.Rule;
import aicsim.kernel.matmul.order.SuperTiles;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Consumer;

/** The 910B library's general kernel: the default tile, in super-tiles whose operands stay in L2. */
record Plain910B() implements Rule {
    private static final int SHORT_SIDE = 128;
    private static final int LONG_SIDE = 256;
    private static final int MOST_ROWS_OF_WIDE = 64;
    private static final int SHORTEST_HALVED = 64;
    private static final double LEAST_BALANCE = 0.75;
    private static final int LONGEST_STEP_BYTES = 512;
    private static final int MOST_STEPS = 8;
    private static final int SUPER_ROWS = 4;
    private static final double L2_SHARE = 100.0 / 192;

    @Override
    public Strategy strategy() {
        return Strategy.PLAIN;
    }

    @Override
    public Optional<String> reason(Problem problem) {
        StringJoiner reason = new StringJoiner("; ");
        reason.add(
                outgrowsL2(problem)
                        ? "the library's general kernel, in super-tiles sized to stay in L2"
                        : "the library's general kernel; its operands stay in L2");
        Draft tile = tile(problem, reason::add);
        problem.idleLastRound(tile).ifPresent(reason::add);
        return Optional.of(reason.toString());
    }

    @Override
    public Draft draft(Problem problem) {
        return complete(problem, tile(problem, note -> {}));
    }

    /** The default tile, unless it leaves too many cores idle. Each departure from it is told to {@code notes}. */
    private static Draft tile(Problem problem, Consumer<String> notes) {
        if (gainsByWideTile(problem)) {
            notes.accept("a tile of twice the width saves rounds");
            Draft wide = problem.draft(MOST_ROWS_OF_WIDE, 2 * LONG_SIDE);
            wide.baseK /= 2;
            return wide;
        }
        boolean tall = problem.shape().transA() && problem.shape().transB();
        Draft draft = problem.draft(tall ? LONG_SIDE : SHORT_SIDE, tall ? SHORT_SIDE : LONG_SIDE);
        double usualTiles = problem.tiles(draft.baseM, draft.baseN);
        while (2 * problem.tiles(draft.baseM, draft.baseN) <= problem.cores()
                && Math.max(draft.baseM, draft.baseN) > SHORTEST_HALVED) {
            Side longer = draft.baseM >= draft.baseN ? Side.A : Side.B;
            draft.setBase(longer, Ints.up(draft.base(longer) / 2, Family.CUBE_BLOCK));
        }
        fillLastRound(problem, draft);
        if (problem.tiles(draft.baseM, draft.baseN) > usualTiles) {
            notes.accept("the tile is made smaller to give more cores work (inferred)");
        }
        return draft;
    }

    /** The library's choice for a few rows and no transposes, by the sides of the tiles that the busiest core loads. */
    private static boolean gainsByWideTile(Problem problem) {
        MatmulShape shape = problem.shape();
        if (!shape.isSingle()
                || shape.transA()
                || shape.transB()
                || shape.hasIntegerWeights()
                || shape.convertsWeights()
                || shape.m() > MOST_ROWS_OF_WIDE) {
            return false;
        }
        int rows = problem.padded(Side.A);
        return (rows + 2 * LONG_SIDE) * problem.rounds(rows, 2 * LONG_SIDE)
                < (rows + LONG_SIDE) * problem.rounds(rows, LONG_SIDE);
    }

    /**
     * Where a short last round would idle the cores for a quarter of the time, shortens the side that saves most loads
     * until the rounds are full. This is inferred: some published times are less than Cube needs with the default tile.
     */
    private static void fillLastRound(Problem problem, Draft draft) {
        double tiles = problem.tiles(draft.baseM, draft.baseN);
        double capacity = problem.rounds(draft.baseM, draft.baseN) * problem.cores();
        if (tiles < problem.cores() || tiles >= LEAST_BALANCE * capacity) {
            return;
        }
        int savedOfA = saving(problem.shape(), Side.A, draft.baseM, (int) tiles, (int) capacity);
        int savedOfB = saving(problem.shape(), Side.B, draft.baseN, (int) tiles, (int) capacity);
        if (savedOfA > savedOfB) {
            draft.baseM -= savedOfA;
        } else {
            draft.baseN -= savedOfB;
        }
    }

    /** By how much a side can shrink without adding a round. A contiguous one keeps its alignment. */
    private static int saving(MatmulShape shape, Side side, int base, int tiles, int capacity) {
        int extent = shape.extent(side);
        int count = capacity / (tiles / Ints.ceilDiv(extent, base));
        return shape.isKInner(side) ? base - Ints.up(Ints.ceilDiv(extent, count), Family.CUBE_BLOCK) : 0;
    }

    /** Gives a tile its extents along K, which fill the buffers, and its order. */
    static Draft complete(Problem problem, Draft draft) {
        int longest = Math.min(problem.elementsIn(LONGEST_STEP_BYTES), Depths.l0Room(problem, draft));
        while (2 * draft.baseK <= longest && draft.baseK < problem.shape().k()) {
            draft.baseK *= 2;
        }
        draft.l1Ka = chunk(problem, draft.baseM, draft.baseK);
        draft.l1Kb = chunk(problem, draft.baseN, draft.baseK);
        draft.order = superTiles(problem, draft);
        return draft;
    }

    /** Each operand has half of L1 for its two slots. */
    private static int chunk(Problem problem, int side, int baseK) {
        int steps = problem.elementsIn(problem.size(Figure.L1_SIZE) / 4.0) / side / baseK;
        return baseK * Integer.highestOneBit(Math.max(1, Math.min(MOST_STEPS, steps)));
    }

    /** One round of the cores, or else the fewest super-tiles of one size, about square, that each fit in L2. */
    private static SuperTiles superTiles(Problem problem, Draft draft) {
        int rows = SUPER_ROWS;
        int columns = Math.max(1, problem.cores() / SUPER_ROWS);
        if (!outgrowsL2(problem)) {
            return new SuperTiles(rows, columns);
        }
        MatmulShape shape = problem.shape();
        double room = L2_SHARE * problem.chip().get(Figure.L2_SIZE);
        double lineBytes = shape.k() * problem.elementBytes();
        double outBytes = shape.outType().bits() / (double) Byte.SIZE;
        // A super-tile of x rows and y columns takes (x + y) lineBytes + x y outBytes.
        double square = (Math.sqrt(lineBytes * lineBytes + outBytes * room) - lineBytes) / outBytes;
        double shorter = Math.min(square, Math.min(shape.m(), shape.n()));
        double longer = (room - shorter * lineBytes) / (lineBytes + shorter * outBytes);
        boolean wide = shape.m() <= shape.n();
        return new SuperTiles(
                Math.max(rows, evenCount(shape.m(), draft.baseM, wide ? shorter : longer)),
                Math.max(columns, evenCount(shape.n(), draft.baseN, wide ? longer : shorter)));
    }

    private static int evenCount(int extent, int base, double most) {
        int tiles = Ints.ceilDiv(extent, base);
        return most >= extent ? tiles : Ints.ceilDiv(tiles, Ints.ceilDiv(tiles, Math.max(1, (int) (most / base))));
    }

    private static boolean outgrowsL2(Problem problem) {
        return (problem.inputBytes() + problem.shape().outBytes())
                        / problem.shape().batch()
                > L2_SHARE * problem.chip().get(Figure.L2_SIZE);
    }
}
