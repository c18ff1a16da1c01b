package aicsim.llm;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Chip;
import aicsim.input.InputException;
import aicsim.kernel.VectorFunction;
import aicsim.kernel.collective.Exchange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/**
 * One rank's part of a model.
 *
 * @param source what errors call the model
 */
public record Rank(String source, Transformer model, Deployment deployment, Precision precision, Chip chip) {
    public Rank {
        if (model.experts().isEmpty() && deployment.expertRanks() > 1) {
            throw new InputException("--ep: " + source + " has no experts");
        }
        if (chip.family().cubeDepth(precision.inputs()) == 0) {
            throw new InputException(source + ": Cube on " + chip.name() + " has no " + precision.inputs()
                    + "; give --dtype, one of " + chip.family().cubeTypes());
        }
    }

    /** The kinds of layer, the commonest first, and then the output head. */
    public List<Layer> blocks() {
        List<Layer> blocks = new ArrayList<>();
        model.experts()
                .ifPresent(experts ->
                        blocks.add(layer("MoE layer", experts.layers(), kernels -> mixture(kernels, experts))));
        if (model.denseLayers() > 0) {
            blocks.add(layer("dense layer", model.denseLayers(), this::dense));
        }
        blocks.sort(Comparator.comparingInt(Layer::count).reversed());
        blocks.add(head());
        return blocks;
    }

    /** The blocks' weights, and the embedding's. */
    double weightBytes(List<Layer> blocks) {
        double embedding = model.tied() ? 0 : (double) precision.activations().bytes(ownVocabulary() * model.hidden());
        return blocks.stream().map(block -> block.count() * block.weightBytes()).reduce(embedding, Double::sum);
    }

    double cacheBytes() {
        return (double) model.layers()
                * (double) deployment.cachedTokens()
                * (double) precision.activations().bytes(model.heads().cacheWidth(deployment));
    }

    private Layer layer(String name, int count, Consumer<LayerBuilder> feedForward) {
        LayerBuilder kernels = kernels();
        long tokens = deployment.tokens();
        kernels.vector("input_norm", VectorFunction.RMS_NORM, tokens, model.hidden());
        model.heads().addTo(kernels, model.hidden(), deployment);
        sum(kernels, "attention_all_reduce");
        kernels.vector("attention_residual", VectorFunction.ADD, tokens, model.hidden());
        kernels.vector("post_attention_norm", VectorFunction.RMS_NORM, tokens, model.hidden());
        feedForward.accept(kernels);
        kernels.vector("mlp_residual", VectorFunction.ADD, tokens, model.hidden());
        return kernels.toLayer(name, count);
    }

    private void dense(LayerBuilder kernels) {
        mlp(kernels, "", deployment.tokens(), deployment.share(model.denseWidth(), "columns of the MLP"));
        sum(kernels, "mlp_all_reduce");
    }

    private void mlp(LayerBuilder kernels, String prefix, long tokens, long width) {
        kernels.linear(prefix + "gate_up_proj", tokens, 2 * width, model.hidden());
        kernels.vector(prefix + "swiglu", VectorFunction.SWIGLU, tokens, width);
        kernels.linear(prefix + "down_proj", tokens, model.hidden(), width);
    }

    /**
     * Where tokens are dispatched, each rank of a tensor-parallel group routes its own part of them to whole experts.
     * Otherwise each has all the tokens, and a slice of some experts.
     */
    private void mixture(LayerBuilder kernels, Experts experts) {
        boolean dispatches = deployment.dispatches();
        int ranks = deployment.expertRanks();
        int hidden = model.hidden();
        long tokens = dispatches ? Ints.ceilDiv(deployment.tokens(), deployment.tensorRanks()) : deployment.tokens();
        kernels.branch(() -> kernels.exactLinear("router", tokens, experts.count(), hidden));
        if (experts.sharedWidth() > 0) {
            long width = dispatches
                    ? experts.sharedWidth()
                    : deployment.share(experts.sharedWidth(), "columns of the shared experts");
            kernels.branch(() -> mlp(kernels, "shared_", tokens, width));
        }

        int own = (int) Deployment.share(experts.count(), "experts", ranks, "--ep");
        long width = Deployment.share(
                experts.width(), "columns of an expert", dispatches ? 1 : deployment.tensorRanks() / ranks, "--tp");
        long allTokens = deployment.tokens() * (dispatches ? ranks / deployment.tensorRanks() : 1);
        long rows = Ints.ceilDiv(allTokens * experts.perToken(), ranks);
        int busy = experts.busyAmong(own, allTokens);
        kernels.copy("permute", rows, hidden);
        kernels.collective("dispatch", Exchange.ALL_TO_ALL, dispatches ? ranks : 1, rows * hidden);
        kernels.grouped("experts_gate_up_proj", rows, busy, own, 2 * width, hidden);
        kernels.vector("experts_swiglu", VectorFunction.SWIGLU, rows, width);
        kernels.grouped("experts_down_proj", rows, busy, own, hidden, width);
        kernels.collective("combine", Exchange.ALL_TO_ALL, dispatches ? ranks : 1, rows * hidden);
        kernels.copy("unpermute", rows, hidden);
        if (dispatches) {
            kernels.collective(
                    "mlp_all_gather", Exchange.ALL_GATHER, deployment.tensorRanks(), deployment.tokens() * hidden);
        } else {
            sum(kernels, "mlp_all_reduce");
        }
    }

    /** Only the last token of each sequence needs logits. */
    private Layer head() {
        LayerBuilder kernels = kernels();
        int ranks = deployment.tensorRanks();
        kernels.vector("final_norm", VectorFunction.RMS_NORM, deployment.sequences(), model.hidden());
        kernels.exactLinear("lm_head", deployment.sequences(), ownVocabulary(), model.hidden());
        kernels.collective(
                "logits_all_gather", Exchange.ALL_GATHER, ranks, deployment.sequences() * ownVocabulary() * ranks);
        return kernels.toLayer("output head", 1);
    }

    private void sum(LayerBuilder kernels, String name) {
        kernels.collective(name, Exchange.ALL_REDUCE, deployment.tensorRanks(), deployment.tokens() * model.hidden());
    }

    private long ownVocabulary() {
        return Ints.ceilDiv(model.vocabulary(), deployment.tensorRanks());
    }

    private LayerBuilder kernels() {
        return new LayerBuilder(source, chip, deployment, precision);
    }
}
