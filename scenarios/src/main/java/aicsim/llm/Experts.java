package aicsim.llm;

import static aicsim.llm.Projection.EXPERTS_DOWN;
import static aicsim.llm.Projection.EXPERTS_GATE_UP;
import static aicsim.llm.Projection.SHARED_DOWN;
import static aicsim.llm.Projection.SHARED_GATE_UP;

import aicsim.hardware.Ints;
import aicsim.kernel.EvenGroups;
import aicsim.kernel.VectorFunction;
import aicsim.kernel.collective.Exchange;
import java.util.List;
import java.util.Optional;

/**
 * A mixture of experts.
 *
 * @param width the inner width of one expert
 * @param sharedWidth that of all the shared experts together; 0 if there are none
 * @param biasedRouter the router has a bias for each expert
 * @param biased the routed experts' projections have biases
 */
record Experts(int count, int perToken, int width, long sharedWidth, boolean biasedRouter, boolean biased)
        implements FeedForward {
    private static final VectorFunction GATING = VectorFunction.named("moe_gating_topk");

    @Override
    public double parameters(int hidden) {
        return count * (parametersOfOne(hidden) + hidden + (biasedRouter ? 1 : 0))
                + 3.0 * hidden * (double) sharedWidth;
    }

    @Override
    public double idleParameters(int hidden) {
        return (count - perToken) * parametersOfOne(hidden);
    }

    @Override
    public long activeWidth() {
        return (long) perToken * width + sharedWidth;
    }

    @Override
    public List<Projection> projections() {
        return sharedWidth == 0
                ? List.of(EXPERTS_GATE_UP, EXPERTS_DOWN)
                : List.of(EXPERTS_GATE_UP, EXPERTS_DOWN, SHARED_GATE_UP, SHARED_DOWN);
    }

    @Override
    public Optional<Projection> soleReader() {
        return Optional.empty();
    }

    @Override
    public void addTo(LayerBuilder layer, int hidden, Deployment deployment) {
        int ranks = deployment.expertRanks();
        int tensorRanks = deployment.tensorRanks();
        int groups = Math.max(1, ranks / tensorRanks);
        int localExperts = (int) Deployment.share(count, "experts", ranks, "--ep");
        Routing routing = Routing.choose(layer.chip(), deployment, localExperts);
        long allTokens = deployment.tokens() * groups;
        long ownTokens = Ints.ceilDiv(deployment.tokens(), tensorRanks);
        long routed = routing == Routing.ALL_GATHER ? allTokens : ownTokens;
        long rows = Ints.ceilDiv(allTokens * perToken, ranks);

        if (sharedWidth > 0) {
            layer.branch(() -> {
                if (deployment.hasWholeExperts()) {
                    shared(layer, ownTokens, hidden, sharedWidth);
                } else {
                    shared(
                            layer,
                            deployment.tokens(),
                            hidden,
                            deployment.share(sharedWidth, "columns of the shared experts"));
                }
            });
        }
        if (routing == Routing.ALL_GATHER) {
            layer.collective("tokens_all_gather", Exchange.ALL_GATHER, groups, allTokens * hidden);
        }
        layer.branch(() -> {
            layer.unquantisedLinear("router", routed, count, hidden);
            layer.vector("gating", GATING, routed, count);
        });

        if (routing == Routing.DISPATCH) {
            layer.dispatch(ownTokens, hidden, perToken, ranks);
        } else {
            layer.permute(rows, hidden);
        }
        int exchanging = routing == Routing.ALL_TO_ALL ? ranks : 1;
        layer.collective("dispatch", Exchange.ALL_TO_ALL, exchanging, rows * hidden);
        layer.experts(
                EvenGroups.of(rows, activeAmong(localExperts, allTokens), localExperts),
                hidden,
                Deployment.share(width, "columns of an expert", Math.max(1, tensorRanks / ranks), "--tp"));
        layer.collective("combine", Exchange.ALL_TO_ALL, exchanging, rows * hidden);
        if (routing == Routing.DISPATCH) {
            layer.combine(ownTokens, hidden, perToken, ranks);
        } else {
            layer.unpermute(rows, hidden);
        }

        if (routing == Routing.ALL_GATHER) {
            layer.collective("tokens_reduce_scatter", Exchange.REDUCE_SCATTER, groups, allTokens * hidden);
            layer.collective("mlp_all_reduce", Exchange.ALL_REDUCE, tensorRanks, deployment.tokens() * hidden);
        } else {
            layer.collective("mlp_all_gather", Exchange.ALL_GATHER, tensorRanks, deployment.tokens() * hidden);
        }
    }

    private static void shared(LayerBuilder layer, long tokens, int hidden, long localWidth) {
        layer.linear("shared_gate_up_proj", SHARED_GATE_UP, tokens, 2 * localWidth, hidden);
        layer.vector("shared_swiglu", VectorFunction.SWIGLU, tokens, localWidth);
        layer.linear("shared_down_proj", SHARED_DOWN, tokens, hidden, localWidth);
    }

    /** How many of a rank's {@code experts} get at least one token, on average, if every token picks at random. */
    private int activeAmong(int experts, long tokens) {
        double idle = StrictMath.pow(1 - (double) perToken / count, (double) tokens);
        return (int) Math.max(1, Math.round(experts * (1 - idle)));
    }

    private double parametersOfOne(int hidden) {
        return 3.0 * hidden * width + (biased ? 2.0 * width + hidden : 0);
    }
}
