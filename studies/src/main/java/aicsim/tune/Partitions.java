package aicsim.tune;

import static aicsim.hardware.chip.Family.CUBE_BLOCK;

import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;
import aicsim.kernel.Operands;
import aicsim.kernel.matmul.Matmul;
import aicsim.kernel.matmul.library.Library;
import aicsim.kernel.matmul.order.ColumnMajor;
import aicsim.kernel.matmul.order.RowMajor;
import aicsim.kernel.matmul.order.SlidingWindow;
import aicsim.kernel.matmul.order.TileGrid;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.kernel.matmul.spec.Tiling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The ways to divide a matmul among the cores: tile, strategy, order and path. Some of them may be illegal. */
final class Partitions {
    private static final int LONGEST_SIDE = 1024;

    /** Multiples of this keep a contiguous axis aligned. */
    private static final int ALIGNED_SIDE = 128;

    /** No tile is tried that makes more tiles than so many times the library's count, or the cores. */
    private static final int MOST_TILES = 16;

    private static final int MOST_STACKED = 64;

    private final Tiling library;
    private final MatmulShape shape;
    private final Chip chip;
    private final int cores;

    Partitions(Matmul library) {
        this.library = library.tiling();
        this.shape = library.shape();
        this.chip = library.target().chip();
        this.cores = library.target().cores();
    }

    /** Large tiles come first. */
    List<TileGrid> tiles() {
        double most = MOST_TILES * Math.max(cores, count(grid(library.baseM(), library.baseN())));
        List<TileGrid> tiles = new ArrayList<>();
        for (int baseM : sides(Side.A)) {
            for (int baseN : sides(Side.B)) {
                TileGrid grid = grid(baseM, baseN);
                if (CubeCore.accumulatorBytes(baseM, baseN) <= chip.bytes(Figure.L0C_SIZE) && count(grid) <= most) {
                    tiles.add(grid);
                }
            }
        }
        return tiles;
    }

    List<Keys> of(TileGrid grid) {
        Keys tile = Keys.NONE.with("base_m", grid.baseM()).with("base_n", grid.baseN());
        List<Keys> strategies = Keys.cross(wholeTiles(grid), List.of(Keys.NONE, Keys.NONE.with("tail_split", true)));
        strategies.addAll(splits(grid));
        strategies.addAll(stacks(grid));
        return Keys.cross(Keys.cross(Keys.cross(List.of(tile), strategies), orders(grid)), paths());
    }

    /** For each number of tiles the shortest side that gives it, and the aligned sides. */
    private SortedSet<Integer> sides(Side side) {
        int extent = side == Side.A ? shape.mostRows() : shape.n();
        SortedSet<Integer> sides = new TreeSet<>(Comparator.reverseOrder());
        sides.add(library.base(side));
        for (int base = CUBE_BLOCK; base <= Math.min(LONGEST_SIDE, Ints.up(extent, CUBE_BLOCK)); base += CUBE_BLOCK) {
            int even = Ints.up(Ints.ceilDiv(extent, Ints.ceilDiv(extent, base)), CUBE_BLOCK);
            if (base == even || base % ALIGNED_SIDE == 0 || Integer.bitCount(base) == 1) {
                sides.add(base);
            }
        }
        return sides;
    }

    /** Keeping an operand saves nothing unless a core has several tiles. */
    private List<Keys> wholeTiles(TileGrid grid) {
        if (shape.isGrouped()) {
            return List.of(strategy(Strategy.GROUPED));
        }
        List<Keys> strategies = new ArrayList<>(List.of(Keys.NONE));
        for (Side side : Side.BOTH) {
            int base = side == Side.A ? grid.baseM() : grid.baseN();
            if (count(grid) > cores
                    && CubeCore.operandBytes(base, shape.k(), shape.type()) < chip.bytes(Figure.L1_SIZE)) {
                strategies.add(Keys.NONE.with("full_load", side.role()));
            }
        }
        return strategies;
    }

    /** As many parts of K as fill the last round, and half as many. */
    private List<Keys> splits(TileGrid grid) {
        int lastRound = (int) ((count(grid) - 1) % cores) + 1;
        int filling = Math.min(Tiling.MAX_K_PARTS, cores / lastRound);
        Keys strategy =
                strategy(count(grid) <= cores ? Library.of(chip.family()).kSplit() : Strategy.STREAM_K);
        return Stream.of(filling, filling / 2)
                .filter(parts -> parts > 1 && !shape.isGrouped())
                .map(parts -> strategy.with("split_k", parts))
                .toList();
    }

    private List<Keys> stacks(TileGrid grid) {
        List<Keys> stacks = new ArrayList<>();
        if (shape.batch() <= cores) {
            return stacks;
        }
        stacks.add(strategy(Strategy.ITER_BATCH));
        int most = grid.tilesPerBatch() > 1 ? 0 : Math.min(MOST_STACKED, Ints.ceilDiv(shape.batch(), cores));
        for (int batches = 1; batches <= most; batches *= 2) {
            stacks.add(strategy(Strategy.ITER_BATCH).with("l1_batch", batches));
            stacks.add(strategy(Strategy.MERGE_BATCH).with("l0_batch", batches));
        }
        return stacks;
    }

    /** In a single round, row or column, the order changes little or nothing. */
    private List<Keys> orders(TileGrid grid) {
        if (count(grid) <= cores || grid.tileRows() == 1 || grid.tileColumns() == 1) {
            return List.of(Keys.NONE);
        }
        return Stream.of(library.order(), new SlidingWindow(), new RowMajor(), new ColumnMajor())
                .distinct()
                .map(order -> new Keys(order.keys()))
                .toList();
    }

    /** The direct way, and the vector cores' help where rows are unaligned. */
    private List<Keys> paths() {
        List<Keys> paths = new ArrayList<>(List.of(Keys.NONE));
        boolean aligned = shape.outType().bytes(shape.n()) % chip.family().alignmentBytes() == 0;
        if (!aligned && chip.family().linksCubeAndVector() && shape.epilogue().isEmpty()) {
            paths.add(Keys.NONE.with("store_via", "ub"));
        }
        if (!library.nd2nz().isEmpty()) {
            paths.add(Keys.NONE.with("nd2nz", Operands.spell(library.nd2nz())));
        }
        return paths;
    }

    private TileGrid grid(int baseM, int baseN) {
        return new TileGrid(shape.batch(), shape.m(), shape.n(), baseM, baseN);
    }

    private static double count(TileGrid grid) {
        return (double) grid.batch() * (double) grid.tilesPerBatch();
    }

    private static Keys strategy(Strategy strategy) {
        return Keys.NONE.with("strategy", strategy.toString());
    }
}
