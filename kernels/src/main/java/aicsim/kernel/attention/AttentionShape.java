package aicsim.kernel.attention;

import aicsim.hardware.chip.DataType;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * What is to be computed. The queries of the heads that share a KV head, with its keys and values, are a plane. Equal
 * sequences have planes of their own; unequal ones lie one after another in a plane for each KV head.
 *
 * @param batch by length, the shortest first
 * @param latent the values are the first columns of the keys
 * @param pageTokens 0 if the cache is contiguous
 */
record AttentionShape(
        List<Sequences> batch,
        int heads,
        int kvHeads,
        int headDim,
        int valueDim,
        Mask mask,
        boolean latent,
        DataType type,
        DataType cacheType,
        int pageTokens,
        boolean backward) {

    boolean isRagged() {
        return batch.size() > 1;
    }

    Variant variant(Sequences sequence) {
        if (latent) {
            return Variant.LATENT;
        }
        return sequence.isDecode() && !backward ? Variant.DECODE : Variant.PREFILL;
    }

    /** The heads that share a KV head. */
    int group() {
        return heads / kvHeads;
    }

    long planes() {
        return isRagged() ? kvHeads : (long) batch.get(0).count() * kvHeads;
    }

    /** The queries of a plane. */
    long rows() {
        return group() * tokensOfPlane(Sequences::queries);
    }

    /** The keys of a plane. */
    long keys() {
        return tokensOfPlane(Sequences::keys);
    }

    private long tokensOfPlane(ToIntFunction<Sequences> length) {
        return batch.stream()
                .mapToLong(equal -> (long) length.applyAsInt(equal) * (isRagged() ? equal.count() : 1))
                .sum();
    }

    Sequences longest() {
        return batch.get(batch.size() - 1);
    }

    /** The most keys that a query sees. */
    int mostKeysSeen() {
        return mask.keysSeen(longest(), longest().queries() - 1);
    }

    /** The elements that the cache keeps for a token of a plane. */
    int cacheWidth() {
        return latent ? headDim : headDim + valueDim;
    }

    /** Where among those its value begins. */
    int valueColumn() {
        return latent ? 0 : headDim;
    }

    /** A page holds all KV heads of its tokens, so a group of heads has to pick its own out of each. */
    boolean gathersFromPages() {
        return pageTokens > 0 && kvHeads > 1 && group() > 1;
    }

    boolean convertsCache() {
        return cacheType != type;
    }

    /** Matrices of queries by keys that a block hands to Vector: the scores, and going backward their gradient. */
    int scoreMatrices() {
        return backward ? 2 : 1;
    }

    DataType outType() {
        return type.bits() < Short.SIZE ? DataType.BF16 : type;
    }

    /** Without the work on keys that the mask hides. */
    double flops() {
        double pairs = batch.stream()
                .mapToDouble(equal -> equal.count() * mask.pairs(equal))
                .sum();
        return 2.0 * heads * pairs * (backward ? 3 * headDim + 2 * valueDim : headDim + valueDim);
    }

    @Override
    public String toString() {
        int sequences = batch.stream().mapToInt(Sequences::count).sum();
        return (backward ? "backward " : "") + (mask.causal() ? "causal " : "") + (latent ? "latent " : "")
                + "attention " + (sequences > 1 ? sequences + " x " : "")
                + heads + (kvHeads == heads ? "" : "/" + kvHeads) + (heads == 1 ? " head " : " heads ")
                + range(Sequences::queries) + "x" + range(Sequences::keys) + "x" + headDim
                + (valueDim == headDim ? "" : "/" + valueDim) + " " + type + (convertsCache() ? "/" + cacheType : "")
                + (mask.window() == Mask.NO_WINDOW ? "" : " window " + mask.window());
    }

    private String range(ToIntFunction<Sequences> length) {
        IntSummaryStatistics all = batch.stream().mapToInt(length).summaryStatistics();
        return all.getMin() == all.getMax()
                ? Integer.toString(all.getMin())
                : "(" + all.getMin() + ".." + all.getMax() + ")";
    }
}
