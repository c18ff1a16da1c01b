package aicsim.llm;

import aicsim.input.KeyValues;
import aicsim.kernel.attention.AttentionOp;
import java.util.List;
import java.util.Optional;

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
    public List<Projection> projections() {
        return List.of(
                Projection.LATENT,
                queryRank == 0 ? Projection.QKV : Projection.QUERY_UP,
                Projection.KV_UP,
                Projection.OUTPUT);
    }

    @Override
    public Optional<Projection> soleReader() {
        return queryRank == 0 ? Optional.empty() : Optional.of(Projection.LATENT);
    }

    @Override
    public void addTo(LayerBuilder layer, int hidden, int window, Deployment deployment) {
        long localHeads = deployment.share(heads, "attention heads");
        long tokens = deployment.tokens();
        long queryWidth = localHeads * (nopeDim + ropeDim);
        if (queryRank == 0) {
            layer.branch(() -> layer.linear("kv_a_proj", Projection.LATENT, tokens, kvRank + ropeDim, hidden));
            layer.linear("q_proj", Projection.QKV, tokens, queryWidth, hidden);
        } else {
            layer.linear("qkv_a_proj", Projection.LATENT, tokens, queryRank + kvRank + ropeDim, hidden);
            layer.norm("q_a_norm", tokens, queryRank);
            layer.linear("q_b_proj", Projection.QUERY_UP, tokens, queryWidth, queryRank);
        }
        layer.rope(tokens, (localHeads + 1) * ropeDim, ropeDim);
        layer.branch(() -> layer.norm("kv_a_norm", tokens, kvRank));
        layer.cacheWrite(tokens, cacheWidth(deployment));
        attend(layer, window, deployment);
        layer.linear("o_proj", Projection.OUTPUT, tokens, hidden, localHeads * valueDim);
    }

    @Override
    public void attend(LayerBuilder layer, int window, Deployment deployment, Lengths sequences, boolean isDecode) {
        long localHeads = deployment.share(heads, "attention heads");
        long tokens = sequences.tokens();
        if (isDecode) {
            // The halves of kv_b_proj move onto the queries and the output, so the cache is never expanded.
            layer.perHead("q_absorb", localHeads, tokens, kvRank, nopeDim);
            layer.attention(shape(localHeads, 1, kvRank, kvRank, true), sequences, true, window, true);
            layer.perHead("v_absorb", localHeads, tokens, valueDim, kvRank);
        } else {
            long expanded = localHeads * (nopeDim + valueDim);
            layer.branch(() ->
                    layer.linear("kv_b_proj", Projection.KV_UP, sequences.cachedTokens(window), expanded, kvRank));
            layer.attention(shape(localHeads, localHeads, nopeDim, valueDim, false), sequences, false, window, false);
        }
    }

    private KeyValues shape(long queryHeads, long keyHeads, int unrotated, int values, boolean latent) {
        return KeyValues.of(AttentionOp.HEADS, queryHeads)
                .with(AttentionOp.KV_HEADS, keyHeads)
                .with(AttentionOp.HEAD_DIM, unrotated + ropeDim)
                .with(AttentionOp.V_HEAD_DIM, values)
                .with(AttentionOp.LATENT, latent);
    }
}
