package aicsim.kernel.attention;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Family;
import aicsim.input.Fields;
import aicsim.kernel.Extents;
import aicsim.kernel.Target;
import aicsim.kernel.attention.AttentionTiling.Strategy;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Completes the tiling keys that a user gave. A given value is kept or refused, never changed. */
final class AttentionTiler {
    static final List<String> KEYS = List.of(
            "strategy", "block_q", "block_kv", "split_kv", "lookahead", "l1_buffers", "l0_buffers", "ub_buffers");

    private static final int MAX_BLOCK = 1 << 16;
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
        this.strategy = keys.choice("strategy", Strategy.class).orElse(linked ? Strategy.ON_CHIP : Strategy.VIA_GM);
        if (strategy == Strategy.ON_CHIP && !linked) {
            throw keys.error("strategy", target.chip().name() + " has no path between its cube and vector cores");
        }
    }

    /** The largest blocks that fit, and of those the one with the most queries. */
    AttentionTiling choose() {
        List<Integer> heights = sides("block_q", USUAL_BLOCK, shape.rows());
        // A workspace makes each hand-over dearer, so it gets twice the keys at a time.
        int scores = USUAL_BLOCK * USUAL_BLOCK * (strategy == Strategy.ON_CHIP ? 1 : 2);
        int widest =
                Math.max(USUAL_BLOCK, Math.min(LONGEST_USUAL_BLOCK, Integer.highestOneBit(scores / heights.get(0))));
        List<Integer> widths = sides("block_kv", widest, shape.keys());
        List<AttentionTiling> candidates = heights.stream()
                .flatMap(height -> widths.stream().map(width -> unsplit(height, width)))
                .toList();
        AttentionTiling chosen = candidates.stream()
                .filter(this::fits)
                .max(Comparator.comparingLong((AttentionTiling tiling) -> (long) tiling.blockQ() * tiling.blockKv())
                        .thenComparingInt(AttentionTiling::blockQ))
                .orElse(candidates.get(candidates.size() - 1));
        requireRoom(chosen);
        return chosen.withSplits(keys.integer("split_kv", 1, Chip.MAX_CORES).orElseGet(() -> usualSplits(chosen)));
    }

    String reason(AttentionTiling tiling) {
        String path = tiling.onChip() ? "scores pass from L0C to UB" : "scores pass through global memory";
        if (tiling.splits() == 1) {
            return path + ", and each tile of queries stays on one core";
        }
        if (keys.has("split_kv")) {
            return path + ", and the split of the keys was given";
        }
        return path + "; keys are split, as the tiles of queries would fill only " + tiling.tiles() % target.cores()
                + " of " + target.cores() + " cores" + (tiling.tiles() > target.cores() ? " in the last round" : "");
    }

    /** The given side, or else the usual one and its halves, in whole blocks of Cube. */
    private List<Integer> sides(String key, int usual, long extent) {
        return keys.integer(key, 1, MAX_BLOCK).map(List::of).orElseGet(() -> IntStream.iterate(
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
                keys.integer("lookahead", 0, Extents.MAX_SLOTS - 2).orElse(lookahead),
                slots("l1_buffers"),
                slots("l0_buffers"),
                slots("ub_buffers"));
    }

    private int slots(String key) {
        return keys.integer(key, 1, Extents.MAX_SLOTS).orElse(2);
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
        String key =
                Stream.of("block_kv", "block_q").filter(keys::has).findFirst().orElse("head_dim");
        String what = "blocks of " + tiling.blockQ() + " queries and " + tiling.blockKv() + " keys";
        tiling.needs().forEach((buffer, bytes) -> Extents.requireRoom(keys, key, what, bytes, target.chip(), buffer));
    }
}
