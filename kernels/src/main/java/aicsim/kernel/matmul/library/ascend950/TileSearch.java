package aicsim.kernel.matmul.library.ascend950;

import static aicsim.hardware.chip.Family.CUBE_BLOCK;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Figure;
import aicsim.kernel.matmul.library.Problem;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;

/**
 * The 950 library's search for a base tile. A tile's cost is 1/baseM + 1/baseN: the bytes that it loads per FLOP, at 16
 * bits an element. The search trades that against the balance of the cores.
 */
final class TileSearch {
    private static final int DEFAULT_SIDE = 256;

    /** Keeps the search short on a chip with outsize buffers. */
    private static final int LONGEST_SIDE = 1024;

    /** The library's own picture of L2, in bytes per core and cycle: every 950's platform INI states this. */
    private static final double L2_RATE = 100;

    /** The INIs state HBM's rate for this many cores, however many the chip has. */
    private static final int INI_CORES = 32;

    private static final double FLOPS_PER_CYCLE = 8192;
    private static final double FP32_SLOWDOWN = 16;

    /** The library turns GB/s into TB/s by dividing by 1024. */
    private static final double BINARY_PREFIX_ERROR = 1000.0 / 1024;

    private static final double SAFETY_MARGIN = 0.85;
    private static final double GOOD_BALANCE = 0.9;
    private static final double TIE = 1e-9;
    private static final int SMALLEST_PIECE = 4096;

    private final Problem problem;
    private final MatmulShape shape;
    private final int accumulators;

    /** How many times as long a byte takes from HBM as from L2. */
    private final double l2OverHbm;

    /** Whether even the default tile would leave Cube waiting for its loads. */
    private final boolean memoryBound;

    /** The cost up to which a tile counts as Cube-bound. */
    private double cubeBoundCost;

    private int baseM;
    private int baseN;
    private double bestBalance;

    TileSearch(Problem problem) {
        this.problem = problem;
        this.shape = problem.shape();
        Chip chip = problem.chip();
        this.accumulators = (int) (problem.size(Figure.L0C_SIZE) / Float.BYTES);
        this.l2OverHbm = L2_RATE * INI_CORES * chip.get(Figure.FREQUENCY) / chip.get(Figure.BW_HBM);
        double breakEven = breakEvenCost();
        int usualM = Math.min(DEFAULT_SIDE, problem.padded(Side.A));
        int usualN = Math.min(DEFAULT_SIDE, problem.padded(Side.B));
        this.memoryBound = cost(usualM, usualN) > breakEven;
        this.cubeBoundCost = SAFETY_MARGIN * breakEven;
        scan();
    }

    Draft draft() {
        return problem.draft(baseM, baseN);
    }

    boolean isCubeBound() {
        return cost(baseM, baseN) <= cubeBoundCost;
    }

    /**
     * The cost at which a tile's traffic takes as long as its MMADs: what L2 can deliver while Cube computes, less the
     * traffic that no tile avoids. Each term is in bytes per FLOP, and a byte of HBM counts as several of L2.
     */
    private double breakEvenCost() {
        double slowdown = shape.type() == DataType.FP32 ? FP32_SLOWDOWN : 1;
        double delivered = BINARY_PREFIX_ERROR * L2_RATE / FLOPS_PER_CYCLE * slowdown;
        double passesOverHbm = Math.max(1, problem.inputBytes() / problem.chip().get(Figure.L2_SIZE));
        double inputMisses = passesOverHbm * (l2OverHbm - 1) * cost(shape.m(), shape.n());
        double outputStores = (1 + l2OverHbm) / shape.k();
        return delivered - inputMisses - outputStores;
    }

    private void scan() {
        int stepM = step(Side.A);
        int stepN = step(Side.B);
        int mostM = longest(Side.A, stepM);
        int mostN = longest(Side.B, stepN);
        baseM = Math.min(mostM, DEFAULT_SIDE);
        baseN = Math.max(CUBE_BLOCK, Math.min(mostN, Ints.down(accumulators / baseM, stepN)));
        bestBalance = balance(baseM, baseN);
        for (int m = mostM; m > 0; m -= stepM) {
            for (int n = Math.min(mostN, Ints.down(accumulators / m, stepN)); n > 0; n -= stepN) {
                consider(m, n);
            }
        }
    }

    /** Takes the tile if it is Cube-bound and balances the cores better, or else if it costs less for its balance. */
    private void consider(int m, int n) {
        double cost = cost(m, n);
        double bestCost = cost(baseM, baseN);
        boolean missesCubeBound = cubeBoundCost > 0 && cost > cubeBoundCost;
        if (bestBalance >= GOOD_BALANCE && cost > bestCost && missesCubeBound) {
            return;
        }
        double balance = balance(m, n);
        double gain = bestCost / bestBalance - cost / balance;
        boolean evener = balance > bestBalance + TIE;
        boolean cubeBoundAndEvener = cost <= cubeBoundCost && evener;
        if (cubeBoundAndEvener) {
            cubeBoundCost = cost;
        }
        if (cubeBoundAndEvener || gain > TIE || (gain > -TIE && evener)) {
            baseM = m;
            baseN = n;
            bestBalance = balance;
        }
    }

    /** An even share of the output over the busiest core's. A last round that tail split would cut counts for less. */
    private double balance(int m, int n) {
        int cores = problem.cores();
        double tiles = problem.tiles(m, n);
        double rounds = Math.ceil(tiles / cores);
        if (rounds > 1 && shape.batch() == 1) {
            double lastRound = Math.max(1, Math.min(cores, tiles - (rounds - 1) * cores));
            int coresPerTile = (int) (cores / lastRound);
            int across = (int) Math.sqrt(coresPerTile);
            int pieces = across * (coresPerTile / across);
            if (m * n >= SMALLEST_PIECE * coresPerTile) {
                rounds -= 1 - 1.0 / pieces;
            }
        }
        return (double) shape.batch() * shape.m() * shape.n() / cores / (rounds * m * n);
    }

    /** Contiguous runs stay whole requests; so do the output's rows, if K is so short that stores matter most. */
    private int step(Side side) {
        boolean storeBound = shape.k() * cost(shape.m(), shape.n()) * l2OverHbm < 1;
        if (side == Side.B && storeBound) {
            return 256 * Byte.SIZE / Math.max(16, shape.outType().bits());
        }
        return shape.isKInner(side)
                ? CUBE_BLOCK
                : (memoryBound ? 128 : 64) * Byte.SIZE / shape.type().bits();
    }

    /** The longest side that leaves room for a useful step along K in L0, and for a useful chunk in L1. */
    private int longest(Side side, int step) {
        int k = Ints.up(shape.k(), problem.kUnit());
        int l0K = Math.min(k, memoryBound ? problem.kUnit() : problem.elementsIn(128));
        int rowBytes = memoryBound && shape.batch() == 1 ? 256 : 512;
        int l1K = Math.min(k, problem.isKInner() ? problem.elementsIn(rowBytes) : problem.kUnit());
        int byL0 = problem.elementsIn(problem.size(Figure.L0A_SIZE) / 2.0) / l0K;
        int byL1 = problem.elementsIn(problem.size(Figure.L1_SIZE) / 4.0) / l1K;
        int byL0c = accumulators / CUBE_BLOCK;
        int limit = Math.min(Math.min(byL0, byL1), Math.min(byL0c, LONGEST_SIDE));
        int extent = shape.extent(side);
        int covering = extent < step ? problem.padded(side) : Ints.up(extent, step);
        return Math.max(CUBE_BLOCK, Math.min(covering, Ints.down(limit, limit < step ? CUBE_BLOCK : step)));
    }

    private static double cost(int m, int n) {
        return 1.0 / m + 1.0 / n;
    }
}
