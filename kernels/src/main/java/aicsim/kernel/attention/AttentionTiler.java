package aicsim.kernel.attention;

import static aicsim.kernel.attention.AttentionOp.BLOCK_KV;
import static aicsim.kernel.attention.AttentionOp.BLOCK_Q;
import static aicsim.kernel.attention.AttentionOp.HEAD_DIM;
import static aicsim.kernel.attention.AttentionOp.IMPLEMENTATION;
import static aicsim.kernel.attention.AttentionOp.L0_BUFFERS;
import static aicsim.kernel.attention.AttentionOp.L1_BUFFERS;
import static aicsim.kernel.attention.AttentionOp.LOOKAHEAD;
import static aicsim.kernel.attention.AttentionOp.SPLIT_KV;
import static aicsim.kernel.attention.AttentionOp.STRATEGY;
import static aicsim.kernel.attention.AttentionOp.UB_BUFFERS;
import static aicsim.kernel.attention.AttentionTiling.USUAL_BLOCK;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.AttentionRules;
import aicsim.hardware.chip.Family;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.kernel.Extents;
import aicsim.kernel.Target;
import aicsim.kernel.attention.AttentionTiling.Strategy;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Completes the tiling keys that a user gave. A given value is kept or refused, never changed. */
final class AttentionTiler {
    private static final int LONGEST_USUAL_BLOCK = 512;

    /** A shorter part would not fill the pipeline. */
    private static final int FEWEST_BLOCKS_PER_SPLIT = 2;

    /** About what it costs to load a task's queries, and to store and merge its part. */
    private static final int BLOCKS_LOST_PER_TASK = 1;

    /** The library splits the keys of a decode whose tiles would fill less than this share of the cores. */
    private static final double LIBRARY_SPLITS_BELOW = 0.4;

    /** Among unequal sequences, a tuned kernel cuts tasks so small that about so many make up a core's work. */
    private static final int PARTS_PER_CORE = 2;

    private final Fields keys;
    private final Target target;
    private final AttentionShape shape;
    private final Implementation implementation;
    private final AttentionRules rules;
    private final Strategy strategy;

    AttentionTiler(Fields keys, Target target, AttentionShape shape) {
        boolean linked = target.chip().family().linksCubeAndVector();
        this.keys = keys;
        this.target = target;
        this.shape = shape;
        this.strategy = keys.get(STRATEGY).orElse(linked ? Strategy.ON_CHIP : Strategy.VIA_GM);
        if (strategy == Strategy.ON_CHIP && !linked) {
            throw keys.error(STRATEGY, target.chip().name() + " has no path between its cube and vector cores");
        }
        boolean tiled = AttentionOp.TILING.stream().anyMatch(keys::has);
        this.implementation = keys.get(IMPLEMENTATION).orElse(tiled ? Implementation.TUNED : Implementation.LIBRARY);
        this.rules = implementation == Implementation.LIBRARY
                ? target.chip().family().attentionRules()
                : tunedRules();
    }

    private AttentionRules tunedRules() {
        boolean onChip = strategy == Strategy.ON_CHIP;
        // A workspace makes each hand-over dearer, so it gets twice the keys at a time.
        return new AttentionRules(USUAL_BLOCK * (onChip ? 1 : 2), onChip && !shape.latent() ? 3 : 2, 2, 0, 0, true);
    }

    /** The largest blocks that fit, and of those the one with the most queries. */
    AttentionTiling choose() {
        long mostRows = unsplit(USUAL_BLOCK, USUAL_BLOCK).mostRows();
        List<Integer> heights = sides(BLOCK_Q, USUAL_BLOCK, mostRows);
        int scores = USUAL_BLOCK * rules.blockKv();
        int widest =
                Math.max(USUAL_BLOCK, Math.min(LONGEST_USUAL_BLOCK, Integer.highestOneBit(scores / heights.get(0))));
        List<Integer> widths = sides(BLOCK_KV, widest, shape.mostKeysSeen());
        List<AttentionTiling> candidates = heights.stream()
                .flatMap(height -> widths.stream().map(width -> unsplit(height, width)))
                .toList();
        AttentionTiling chosen = candidates.stream()
                .filter(this::fits)
                .max(Comparator.comparingLong((AttentionTiling tiling) -> (long) tiling.blockQ() * tiling.blockKv())
                        .thenComparingInt(AttentionTiling::blockQ))
                .orElse(candidates.get(candidates.size() - 1));
        requireRoom(chosen);
        return chosen.withSplits(keys.get(SPLIT_KV).orElseGet(() -> usualSplits(chosen)));
    }

    String reason(AttentionTiling tiling) {
        String path = (tiling.isLibrary() ? "the library's kernel, as inferred: " : "a well-tuned kernel: ")
                + (tiling.onChip() ? "scores pass from L0C to UB" : "scores pass through global memory");
        if (tiling.splits() == 1) {
            boolean heldBack = !keys.has(SPLIT_KV) && pagesForbidSplit() && librarySplits(tiling) > 1;
            return path + ", and each tile of queries stays on one core"
                    + (heldBack ? "; some cores stand idle, as it does not split the keys of a paged cache" : "");
        }
        if (keys.has(SPLIT_KV)) {
            return path + ", and the split of the keys was given";
        }
        if (shape.isRagged()) {
            return path + "; keys are split, as a tile of the longest sequence is more than a core's share";
        }
        return path + "; keys are split, as the tiles of queries would fill only " + tiling.tiles() % target.cores()
                + " of " + target.cores() + " cores" + (tiling.tiles() > target.cores() ? " in the last round" : "");
    }

    /** The given side, or else the usual one and its halves, in whole blocks of Cube. */
    private List<Integer> sides(Key<Integer> key, int usual, long extent) {
        return keys.get(key).map(List::of).orElseGet(() -> IntStream.iterate(
                        usual, side -> side >= Family.CUBE_BLOCK, side -> side / 2)
                .mapToObj(side -> Ints.up((int) Math.min(side, extent), Family.CUBE_BLOCK))
                .distinct()
                .toList());
    }

    private AttentionTiling unsplit(int height, int width) {
        return new AttentionTiling(
                shape,
                implementation,
                strategy,
                height,
                width,
                1,
                keys.get(LOOKAHEAD).orElse(shape.backward() ? 1 : rules.lookahead()),
                keys.get(L1_BUFFERS).orElse(rules.l1Buffers()),
                keys.read(L0_BUFFERS),
                keys.read(UB_BUFFERS));
    }

    private int usualSplits(AttentionTiling tiling) {
        if (!tiling.isLibrary()) {
            return tunedSplits(tiling);
        }
        return pagesForbidSplit() ? 1 : librarySplits(tiling);
    }

    private boolean pagesForbidSplit() {
        return !rules.splitsPaged() && shape.pageTokens() > 0 && !shape.latent();
    }

    private int librarySplits(AttentionTiling tiling) {
        boolean few = longTiles(tiling) < LIBRARY_SPLITS_BELOW * target.cores();
        return few && shape.longest().isDecode() ? splitsToFillCores(tiling) : 1;
    }

    private int tunedSplits(AttentionTiling tiling) {
        if (shape.isRagged()) {
            double longTiles = longTiles(tiling);
            return longTiles >= target.cores()
                    ? 1
                    : (int) Math.min(mostSplits(tiling), Math.ceil(PARTS_PER_CORE * target.cores() / longTiles));
        }
        // Prefill splits only to give idle cores a task. Decode, whose parts are cheap to merge, also evens out rounds.
        return IntStream.rangeClosed(1, shape.longest().isDecode() ? mostSplits(tiling) : splitsToFillCores(tiling))
                .boxed()
                .min(Comparator.comparingDouble(splits -> (double) Ints.ceilDiv(tiling.tiles() * splits, target.cores())
                        * ((double) tiling.mostBlocks() / splits + BLOCKS_LOST_PER_TASK)))
                .orElseThrow();
    }

    private int splitsToFillCores(AttentionTiling tiling) {
        return (int) Math.max(1, Math.min(mostSplits(tiling), target.cores() / longTiles(tiling)));
    }

    private int mostSplits(AttentionTiling tiling) {
        return Math.max(1, Math.min(target.cores(), tiling.mostBlocks() / FEWEST_BLOCKS_PER_SPLIT));
    }

    /** The work of all tiles, in tiles of the longest sequence. */
    private double longTiles(AttentionTiling tiling) {
        double tiles = (double) tiling.tiles();
        return shape.isRagged()
                ? (tiling.blocks() + tiles * BLOCKS_LOST_PER_TASK) / (tiling.mostBlocks() + BLOCKS_LOST_PER_TASK)
                : tiles;
    }

    private boolean fits(AttentionTiling tiling) {
        return tiling.needs().entrySet().stream()
                .allMatch(need -> need.getValue() <= target.chip().bytes(need.getKey()));
    }

    private void requireRoom(AttentionTiling tiling) {
        Key<?> key = Stream.<Key<?>>of(BLOCK_KV, BLOCK_Q)
                .filter(keys::has)
                .findFirst()
                .orElse(HEAD_DIM);
        String what = "blocks of " + tiling.blockQ() + " queries and " + tiling.blockKv() + " keys";
        tiling.needs().forEach((buffer, bytes) -> Extents.requireRoom(keys, key, what, bytes, target.chip(), buffer));
    }
}
