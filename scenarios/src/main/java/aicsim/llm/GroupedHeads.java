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
        return 2 * ownKvHeads(deployment) * headDim;
    }

    @Override
    public void addTo(LayerBuilder kernels, int hidden, Deployment deployment) {
        long own = deployment.share(heads, "attention heads");
        long ownKv = ownKvHeads(deployment);
        kernels.linear("qkv_proj", deployment.tokens(), (own + 2 * ownKv) * headDim, hidden);
        kernels.attention(own, ownKv, headDim, headDim, false);
        kernels.linear("o_proj", deployment.tokens(), hidden, own * headDim);
    }

    /** With more ranks than KV heads, several ranks keep a copy of one. */
    private long ownKvHeads(Deployment deployment) {
        return deployment.tensorRanks() % kvHeads == 0 ? 1 : deployment.share(kvHeads, "KV heads");
    }
}
