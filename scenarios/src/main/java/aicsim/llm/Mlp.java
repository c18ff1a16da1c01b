package aicsim.llm;

import aicsim.kernel.VectorFunction;
import aicsim.kernel.collective.Exchange;
import java.util.List;
import java.util.Optional;

/** A gated MLP of this inner width. */
record Mlp(int width) implements FeedForward {
    @Override
    public double parameters(int hidden) {
        return 3.0 * hidden * width;
    }

    @Override
    public double idleParameters(int hidden) {
        return 0;
    }

    @Override
    public long activeWidth() {
        return width;
    }

    @Override
    public List<Projection> projections() {
        return List.of(Projection.GATE_UP, Projection.DOWN);
    }

    @Override
    public Optional<Projection> soleReader() {
        return Optional.of(Projection.GATE_UP);
    }

    @Override
    public void addTo(LayerBuilder layer, int hidden, Deployment deployment) {
        long tokens = deployment.tokens();
        long localWidth = deployment.share(width, "columns of the MLP");
        layer.linear("gate_up_proj", Projection.GATE_UP, tokens, 2 * localWidth, hidden);
        layer.vector("swiglu", VectorFunction.SWIGLU, tokens, localWidth);
        layer.linear("down_proj", Projection.DOWN, tokens, hidden, localWidth);
        layer.collective("mlp_all_reduce", Exchange.ALL_REDUCE, deployment.tensorRanks(), tokens * hidden);
    }
}
