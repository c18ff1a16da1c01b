package aicsim.llm;

import aicsim.kernel.collective.Exchange;
import java.util.List;
import java.util.stream.Stream;

/**
 * One layer of a model.
 *
 * @param window how many tokens a query sees; {@link #NO_WINDOW} if all
 * @param normsOutputs attention and the MLP have a norm after them too, as in Gemma
 */
record DecoderLayer(Heads heads, int window, boolean normsOutputs, FeedForward feedForward) {
    static final int NO_WINDOW = Integer.MAX_VALUE;

    String name() {
        return (feedForward instanceof Experts ? "MoE layer" : "dense layer")
                + (window == NO_WINDOW ? "" : ", window " + window);
    }

    List<Projection> projections() {
        return Stream.concat(heads.projections().stream(), feedForward.projections().stream())
                .toList();
    }

    double parameters(int hidden) {
        return (normsOutputs ? 4.0 : 2.0) * hidden + heads.parameters(hidden) + feedForward.parameters(hidden);
    }

    /** Each norm also adds the residual, so that of the MLP falls to the next layer. */
    void addTo(LayerBuilder layer, int hidden, Deployment deployment) {
        long tokens = deployment.tokens();
        layer.residualNorm("input_norm", tokens, hidden, heads.soleReader());
        heads.addTo(layer, hidden, window, deployment);
        layer.collective("attention_all_reduce", Exchange.ALL_REDUCE, deployment.tensorRanks(), tokens * hidden);
        if (normsOutputs) {
            layer.norm("attention_output_norm", tokens, hidden);
        }
        layer.residualNorm("post_attention_norm", tokens, hidden, feedForward.soleReader());
        feedForward.addTo(layer, hidden, deployment);
        if (normsOutputs) {
            layer.norm("mlp_output_norm", tokens, hidden);
        }
    }
}
