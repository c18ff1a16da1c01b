package aicsim.kernel.attention;

import static aicsim.kernel.attention.AttentionOp.BLOCK_KV;
import static aicsim.kernel.attention.AttentionOp.BLOCK_Q;
import static aicsim.kernel.attention.AttentionOp.HEAD_DIM;
import static aicsim.kernel.attention.AttentionOp.L0_BUFFERS;
import static aicsim.kernel.attention.AttentionOp.L1_BUFFERS;
import static aicsim.kernel.attention.AttentionOp.LOOKAHEAD;
import static aicsim.kernel.attention.AttentionOp.SPLIT_KV;
import static aicsim.kernel.attention.AttentionOp.STRATEGY;
import static aicsim.kernel.attention.AttentionOp.UB_BUFFERS;

import aicsim.hardware.Ints;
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

    private static final int USUAL_BLOCK = 128;
    private static final int LONGEST_USUAL_BLOCK = 512;

    /** A shorter part would not fill the pipeline. */
    private static final int FEWEST_BLOCKS_PER_SPLIT = 2;

    /** About what it costs to load a task's queries, and to store and merge its part. */
    private static final int BLOCKS_LOST_PER_TASK = 1;

    /** Speculative decoding checks a few tokens at a time. */
    private static final int MOST_DECODE_TOKENS = 16;

    private final Fields keys;
    private final Target target;
    private final AttentionShape shape;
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
    }

    /** The largest blocks that fit, and of those the one with the most queries. */
    AttentionTiling choose() {
        List<Integer> heights = sides(BLOCK_Q, USUAL_BLOCK, shape.rows());
        // A workspace makes each hand-over dearer, so it gets twice the keys at a time.
        int scores = USUAL_BLOCK * USUAL_BLOCK * (strategy == Strategy.ON_CHIP ? 1 : 2);
        int widest =
                Math.max(USUAL_BLOCK, Math.min(LONGEST_USUAL_BLOCK, Integer.highestOneBit(scores / heights.get(0))));
        List<Integer> widths = sides(BLOCK_KV, widest, shape.keys());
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
        String path = tiling.onChip() ? "scores pass from L0C to UB" : "scores pass through global memory";
        if (tiling.splits() == 1) {
            return path + ", and each tile of queries stays on one core";
        }
        if (keys.has(SPLIT_KV)) {
            return path + ", and the split of the keys was given";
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
        int lookahead = strategy == Strategy.ON_CHIP && !shape.latent() ? 3 : 2;
        return new AttentionTiling(
                shape,
                strategy,
                height,
                width,
                1,
                keys.get(LOOKAHEAD).orElse(lookahead),
                keys.read(L1_BUFFERS),
                keys.read(L0_BUFFERS),
                keys.read(UB_BUFFERS));
    }

    /** Prefill splits only to give idle cores a task. Decode, whose parts are cheap to merge, also evens out rounds. */
    private int usualSplits(AttentionTiling tiling) {
        int blocks = Ints.ceilDiv(shape.keys(), tiling.blockKv());
        long wanted = shape.queries() <= MOST_DECODE_TOKENS ? target.cores() : target.cores() / tiling.tiles();
        return IntStream.rangeClosed(1, (int) Math.max(1, Math.min(wanted, blocks / FEWEST_BLOCKS_PER_SPLIT)))
                .boxed()
                .min(Comparator.comparingDouble(splits -> (double) Ints.ceilDiv(tiling.tiles() * splits, target.cores())
                        * ((double) blocks / splits + BLOCKS_LOST_PER_TASK)))
                .orElseThrow();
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
