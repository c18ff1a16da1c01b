package aicsim.llm;

/**
 * DeepSeek's multi-head latent attention. Every rank caches the whole latent vector.
 *
 * @param queryRank 0 if the queries are not compressed
 */
record LatentHeads(int heads, int queryRank, int kvRank, int nopeDim, int ropeDim, int valueDim) implements Heads {
    @Override
    public double parameters(int hidden) {
        double queries = (double) heads * (nopeDim + ropeDim) * (queryRank == 0 ? hidden : queryRank);
        double down = (double) hidden * (queryRank + kvRank + ropeDim);
        double up = (double) kvRank * heads * (nopeDim + valueDim);
        double norms = queryRank + kvRank;
        return queries + down + up + norms + (double) heads * valueDim * hidden;
    }

    @Override
    public long cacheWidth(Deployment deployment) {
        return (long) kvRank + ropeDim;
    }

    @Override
    public void addTo(LayerBuilder kernels, int hidden, Deployment deployment) {
        long own = deployment.share(heads, "attention heads");
        long tokens = deployment.tokens();
        long queryWidth = own * (nopeDim + ropeDim);
        if (queryRank == 0) {
            kernels.branch(() -> kernels.linear("kv_a_proj", tokens, kvRank + ropeDim, hidden));
            kernels.linear("q_proj", tokens, queryWidth, hidden);
        } else {
            kernels.linear("qkv_a_proj", tokens, queryRank + kvRank + ropeDim, hidden);
            kernels.linear("q_b_proj", tokens, queryWidth, queryRank);
        }
        if (deployment.isDecode()) {
            // The halves of kv_b_proj move onto the queries and the output, so the cache is never expanded.
            kernels.perHead("q_absorb", own, tokens, kvRank, nopeDim);
            kernels.attention(own, 1, kvRank + ropeDim, kvRank, true);
            kernels.perHead("v_absorb", own, tokens, valueDim, kvRank);
        } else {
            kernels.branch(
                    () -> kernels.linear("kv_b_proj", deployment.cachedTokens(), own * (nopeDim + valueDim), kvRank));
            kernels.attention(own, own, nopeDim + ropeDim, valueDim, false);
        }
        kernels.linear("o_proj", tokens, hidden, own * valueDim);
    }
}
