package aicsim.llm;

/**
 * Multi-head or grouped-query attention.
 *
 * @param biased Q, K and V have biases
 */
record GroupedHeads(int heads, int kvHeads, int headDim, boolean biased) implements Heads {
    @Override
    public double parameters(int hidden) {
        double qkv = (heads + 2.0 * kvHeads) * headDim;
        return hidden * (qkv + (double) heads * headDim) + (biased ? qkv : 0);
    }

    @Override
    public long cacheWidth(Deployment deployment) {
        return 2 * localKvHeads(deployment) * headDim;
    }

    @Override
    public void addTo(LayerBuilder layer, int hidden, Deployment deployment) {
        long localHeads = deployment.share(heads, "attention heads");
        long localKvHeads = localKvHeads(deployment);
        layer.linear("qkv_proj", deployment.tokens(), (localHeads + 2 * localKvHeads) * headDim, hidden);
        layer.attention(localHeads, localKvHeads, headDim, headDim, false);
        layer.linear("o_proj", deployment.tokens(), hidden, localHeads * headDim);
    }

    /** With more ranks than KV heads, several ranks keep a copy of one. */
    private long localKvHeads(Deployment deployment) {
        return deployment.tensorRanks() % kvHeads == 0 ? 1 : deployment.share(kvHeads, "KV heads");
    }
}
