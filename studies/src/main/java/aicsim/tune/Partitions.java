package aicsim.tune;

import static aicsim.hardware.chip.Family.CUBE_BLOCK;

import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;
import aicsim.input.KeyValues;
import aicsim.kernel.matmul.Matmul;
import aicsim.kernel.matmul.library.Library;
import aicsim.kernel.matmul.order.ColumnMajor;
import aicsim.kernel.matmul.order.RowMajor;
import aicsim.kernel.matmul.order.SlidingWindow;
import aicsim.kernel.matmul.order.TileGrid;
import aicsim.kernel.matmul.order.TileOrder;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.StorePath;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.spec.TilingKeys;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The ways to divide a matmul among the cores: tile, strategy, order and path. Some of them may be illegal. */
final class Partitions {
    private static final int LONGEST_SIDE = 1024;

    /** Multiples of this keep a contiguous axis aligned. */
    private static final int ALIGNED_SIDE = 128;

    /** A grid has at most this many times the library's tiles, or this many tiles a core if that is more. */
    private static final int MOST_TILES_FACTOR = 16;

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
        double most = MOST_TILES_FACTOR * Math.max(cores, tileCount(grid(library.baseM(), library.baseN())));
        List<TileGrid> tiles = new ArrayList<>();
        for (int baseM : sides(Side.A)) {
            for (int baseN : sides(Side.B)) {
                TileGrid grid = grid(baseM, baseN);
                if (CubeCore.accumulatorBytes(baseM, baseN) <= chip.bytes(Figure.L0C_SIZE) && tileCount(grid) <= most) {
                    tiles.add(grid);
                }
            }
        }
        return tiles;
    }

    List<KeyValues> of(TileGrid grid) {
        KeyValues tile = KeyValues.of(TilingKeys.BASE_M, grid.baseM()).with(TilingKeys.BASE_N, grid.baseN());
        List<KeyValues> strategies = new ArrayList<>(
                KeyValues.cross(wholeTiles(grid), List.of(KeyValues.NONE, KeyValues.of(TilingKeys.TAIL_SPLIT, true))));
        strategies.addAll(kSplits(grid));
        strategies.addAll(batchStacks(grid));
        return KeyValues.cross(KeyValues.cross(KeyValues.cross(List.of(tile), strategies), orders(grid)), dataPaths());
    }

    /** The library's side, the shortest side that gives each number of tiles, aligned sides and powers of two. */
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
    private List<KeyValues> wholeTiles(TileGrid grid) {
        if (shape.isGrouped()) {
            return List.of(strategy(Strategy.GROUPED));
        }
        List<KeyValues> strategies = new ArrayList<>(List.of(KeyValues.NONE));
        for (Side side : Side.BOTH) {
            int base = side == Side.A ? grid.baseM() : grid.baseN();
            if (tileCount(grid) > cores
                    && CubeCore.operandBytes(base, shape.k(), shape.type()) < chip.bytes(Figure.L1_SIZE)) {
                strategies.add(KeyValues.of(TilingKeys.FULL_LOAD, Optional.of(side)));
            }
        }
        return strategies;
    }

    /** Splits K into enough parts to give every core work in the last round, or into half as many. */
    private List<KeyValues> kSplits(TileGrid grid) {
        int lastRoundTiles = (int) ((tileCount(grid) - 1) % cores) + 1;
        int mostParts = Math.min(Tiling.MAX_K_PARTS, cores / lastRoundTiles);
        KeyValues strategy =
                strategy(tileCount(grid) <= cores ? Library.of(chip.family()).kSplit() : Strategy.STREAM_K);
        return Stream.of(mostParts, mostParts / 2)
                .filter(parts -> parts > 1 && !shape.isGrouped())
                .map(parts -> strategy.with(TilingKeys.SPLIT_K, Optional.of(parts)))
                .toList();
    }

    private List<KeyValues> batchStacks(TileGrid grid) {
        List<KeyValues> batchStacks = new ArrayList<>();
        if (shape.batch() <= cores) {
            return batchStacks;
        }
        batchStacks.add(strategy(Strategy.ITER_BATCH));
        int most = grid.tilesPerBatch() > 1 ? 0 : Math.min(MOST_STACKED, Ints.ceilDiv(shape.batch(), cores));
        for (int batches = 1; batches <= most; batches *= 2) {
            batchStacks.add(strategy(Strategy.ITER_BATCH).with(TilingKeys.L1_BATCH, batches));
            batchStacks.add(strategy(Strategy.MERGE_BATCH).with(TilingKeys.L0_BATCH, batches));
        }
        return batchStacks;
    }

    /** In a single round, row or column, the order changes little or nothing. */
    private List<KeyValues> orders(TileGrid grid) {
        if (tileCount(grid) <= cores || grid.tileRows() == 1 || grid.tileColumns() == 1) {
            return List.of(KeyValues.NONE);
        }
        return Stream.of(library.order(), new SlidingWindow(), new RowMajor(), new ColumnMajor())
                .distinct()
                .map(TileOrder::keys)
                .toList();
    }

    /** Direct loads and stores and, where rows are unaligned, those that go through the vector cores. */
    private List<KeyValues> dataPaths() {
        List<KeyValues> dataPaths = new ArrayList<>(List.of(KeyValues.NONE));
        boolean aligned = shape.outType().bytes(shape.n()) % chip.family().alignmentBytes() == 0;
        if (!aligned && chip.family().linksCubeAndVector() && shape.epilogue().isEmpty()) {
            dataPaths.add(KeyValues.of(TilingKeys.STORE_VIA, StorePath.UB));
        }
        if (!library.nd2nz().isEmpty()) {
            dataPaths.add(KeyValues.of(TilingKeys.ND2NZ, library.nd2nz()));
        }
        return dataPaths;
    }

    private TileGrid grid(int baseM, int baseN) {
        return new TileGrid(shape.batch(), shape.m(), shape.n(), baseM, baseN);
    }

    private static double tileCount(TileGrid grid) {
        return (double) grid.batch() * (double) grid.tilesPerBatch();
    }

    private static KeyValues strategy(Strategy strategy) {
        return KeyValues.of(TilingKeys.STRATEGY, strategy);
    }
}
