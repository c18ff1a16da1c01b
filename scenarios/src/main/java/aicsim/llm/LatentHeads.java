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
    public void addTo(LayerBuilder layer, int hidden, Deployment deployment) {
        long localHeads = deployment.share(heads, "attention heads");
        long tokens = deployment.tokens();
        long queryWidth = localHeads * (nopeDim + ropeDim);
        if (queryRank == 0) {
            layer.branch(() -> layer.linear("kv_a_proj", tokens, kvRank + ropeDim, hidden));
            layer.linear("q_proj", tokens, queryWidth, hidden);
        } else {
            layer.linear("qkv_a_proj", tokens, queryRank + kvRank + ropeDim, hidden);
            layer.linear("q_b_proj", tokens, queryWidth, queryRank);
        }
        if (deployment.isDecode()) {
            // The halves of kv_b_proj move onto the queries and the output, so the cache is never expanded.
            layer.perHead("q_absorb", localHeads, tokens, kvRank, nopeDim);
            layer.attention(localHeads, 1, kvRank + ropeDim, kvRank, true);
            layer.perHead("v_absorb", localHeads, tokens, valueDim, kvRank);
        } else {
            layer.branch(() ->
                    layer.linear("kv_b_proj", deployment.cachedTokens(), localHeads * (nopeDim + valueDim), kvRank));
            layer.attention(localHeads, localHeads, nopeDim + ropeDim, valueDim, false);
        }
        layer.linear("o_proj", tokens, hidden, localHeads * valueDim);
    }
}
