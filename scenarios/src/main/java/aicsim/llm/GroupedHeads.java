package aicsim.llm;

import aicsim.input.KeyValues;
import aicsim.kernel.attention.AttentionOp;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Multi-head or grouped-query attention. */
record GroupedHeads(int heads, int kvHeads, int headDim, Set<Trait> traits) implements Heads {
    enum Trait {
        QKV_BIASES,
        OUTPUT_BIAS,
        /** Each head of Q and K is normalised. */
        QK_NORMS,
        /** Each head has a learnt term in its softmax's sum. */
        SINKS,
        /** V is K before its rotation, and has no projection. The two are cached apart. */
        VALUES_ARE_KEYS
    }

    @Override
    public double parameters(int hidden) {
        double qkv = (double) qkvWidth(heads, kvHeads);
        return hidden * (qkv + (double) heads * headDim)
                + (traits.contains(Trait.QKV_BIASES) ? qkv : 0)
                + (traits.contains(Trait.OUTPUT_BIAS) ? hidden : 0)
                + (traits.contains(Trait.QK_NORMS) ? 2 * headDim : 0)
                + (traits.contains(Trait.SINKS) ? heads : 0);
    }

    @Override
    public List<Projection> projections() {
        return List.of(Projection.QKV, Projection.OUTPUT);
    }

    @Override
    public Optional<Projection> soleReader() {
        return Optional.of(Projection.QKV);
    }

    @Override
    public long cacheWidth(Deployment deployment) {
        return 2 * localKvHeads(deployment) * headDim;
    }

    @Override
    public void addTo(LayerBuilder layer, int hidden, int window, Deployment deployment) {
        long tokens = deployment.tokens();
        long localHeads = deployment.share(heads, "attention heads");
        long localKvHeads = localKvHeads(deployment);
        long qkv = qkvWidth(localHeads, localKvHeads);
        layer.linear("qkv_proj", Projection.QKV, tokens, qkv, hidden);
        // With QK norms, one kernel splits the whole projection, normalises and rotates.
        layer.rope(tokens, traits.contains(Trait.QK_NORMS) ? qkv : (localHeads + localKvHeads) * headDim, headDim);
        layer.cacheWrite(tokens, cacheWidth(deployment));
        attend(layer, window, deployment);
        layer.linear("o_proj", Projection.OUTPUT, tokens, hidden, localHeads * headDim);
    }

    /** Whole prompts take their keys and values as they are made, and not from the cache. */
    @Override
    public void attend(LayerBuilder layer, int window, Deployment deployment, Lengths sequences, boolean isDecode) {
        KeyValues shape = KeyValues.of(AttentionOp.HEADS, deployment.share(heads, "attention heads"))
                .with(AttentionOp.KV_HEADS, localKvHeads(deployment))
                .with(AttentionOp.HEAD_DIM, headDim);
        layer.attention(shape, sequences, isDecode, window, isDecode || sequences.hasEarlierTokens());
    }

    private long qkvWidth(long queryHeads, long keyHeads) {
        return (queryHeads + (traits.contains(Trait.VALUES_ARE_KEYS) ? 1 : 2) * keyHeads) * headDim;
    }

    /** With more ranks than KV heads, several ranks keep a copy of one. */
    private long localKvHeads(Deployment deployment) {
        return deployment.tensorRanks() % kvHeads == 0 ? 1 : deployment.share(kvHeads, "KV heads");
    }
}
