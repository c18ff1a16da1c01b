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
    public List<Layer> layers() {
        List<Layer> layers = new ArrayList<>();
        model.experts()
                .ifPresent(experts -> layers.add(
                        decoderLayer("MoE layer", experts.layers(), builder -> mixtureOfExperts(builder, experts))));
        if (model.denseLayers() > 0) {
            layers.add(decoderLayer("dense layer", model.denseLayers(), this::denseMlp));
        }
        layers.sort(Comparator.comparingInt(Layer::count).reversed());
        layers.add(outputHead());
        return layers;
    }

    /** The layers' weights, and the embedding's. */
    double weightBytes(List<Layer> layers) {
        double embedding =
                model.tied() ? 0 : (double) precision.activations().bytes(localVocabulary() * model.hidden());
        return layers.stream().map(layer -> layer.count() * layer.weightBytes()).reduce(embedding, Double::sum);
    }

    double cacheBytes() {
        return (double) model.layers()
                * (double) deployment.cachedTokens()
                * (double) precision.activations().bytes(model.heads().cacheWidth(deployment));
    }

    private Layer decoderLayer(String name, int count, Consumer<LayerBuilder> feedForward) {
        LayerBuilder builder = newBuilder();
        long tokens = deployment.tokens();
        builder.vector("input_norm", VectorFunction.RMS_NORM, tokens, model.hidden());
        model.heads().addTo(builder, model.hidden(), deployment);
        allReduce(builder, "attention_all_reduce");
        builder.vector("attention_residual", VectorFunction.ADD, tokens, model.hidden());
        builder.vector("post_attention_norm", VectorFunction.RMS_NORM, tokens, model.hidden());
        feedForward.accept(builder);
        builder.vector("mlp_residual", VectorFunction.ADD, tokens, model.hidden());
        return builder.toLayer(name, count);
    }

    private void denseMlp(LayerBuilder builder) {
        mlp(builder, "", deployment.tokens(), deployment.share(model.denseWidth(), "columns of the MLP"));
        allReduce(builder, "mlp_all_reduce");
    }

    private void mlp(LayerBuilder builder, String prefix, long tokens, long width) {
        builder.linear(prefix + "gate_up_proj", tokens, 2 * width, model.hidden());
        builder.vector(prefix + "swiglu", VectorFunction.SWIGLU, tokens, width);
        builder.linear(prefix + "down_proj", tokens, model.hidden(), width);
    }

    /**
     * Where tokens are dispatched, each rank of a tensor-parallel group routes its own part of them to whole experts.
     * Otherwise each has all the tokens, and a slice of some experts.
     */
    private void mixtureOfExperts(LayerBuilder builder, Experts experts) {
        boolean dispatches = deployment.dispatches();
        int ranks = deployment.expertRanks();
        int hidden = model.hidden();
        long tokens = dispatches ? Ints.ceilDiv(deployment.tokens(), deployment.tensorRanks()) : deployment.tokens();
        builder.branch(() -> builder.unquantisedLinear("router", tokens, experts.count(), hidden));
        if (experts.sharedWidth() > 0) {
            long width = dispatches
                    ? experts.sharedWidth()
                    : deployment.share(experts.sharedWidth(), "columns of the shared experts");
            builder.branch(() -> mlp(builder, "shared_", tokens, width));
        }

        int localExperts = (int) Deployment.share(experts.count(), "experts", ranks, "--ep");
        long width = Deployment.share(
                experts.width(), "columns of an expert", dispatches ? 1 : deployment.tensorRanks() / ranks, "--tp");
        long allTokens = deployment.tokens() * (dispatches ? ranks / deployment.tensorRanks() : 1);
        long rows = Ints.ceilDiv(allTokens * experts.perToken(), ranks);
        int activeExperts = experts.activeAmong(localExperts, allTokens);
        builder.copy("permute", rows, hidden);
        builder.collective("dispatch", Exchange.ALL_TO_ALL, dispatches ? ranks : 1, rows * hidden);
        builder.grouped("experts_gate_up_proj", rows, activeExperts, localExperts, 2 * width, hidden);
        builder.vector("experts_swiglu", VectorFunction.SWIGLU, rows, width);
        builder.grouped("experts_down_proj", rows, activeExperts, localExperts, hidden, width);
        builder.collective("combine", Exchange.ALL_TO_ALL, dispatches ? ranks : 1, rows * hidden);
        builder.copy("unpermute", rows, hidden);
        if (dispatches) {
            builder.collective(
                    "mlp_all_gather", Exchange.ALL_GATHER, deployment.tensorRanks(), deployment.tokens() * hidden);
        } else {
            allReduce(builder, "mlp_all_reduce");
        }
    }

    /** Only the last token of each sequence needs logits. */
    private Layer outputHead() {
        LayerBuilder builder = newBuilder();
        int ranks = deployment.tensorRanks();
        builder.vector("final_norm", VectorFunction.RMS_NORM, deployment.sequences(), model.hidden());
        builder.unquantisedLinear("lm_head", deployment.sequences(), localVocabulary(), model.hidden());
        builder.collective(
                "logits_all_gather", Exchange.ALL_GATHER, ranks, deployment.sequences() * localVocabulary() * ranks);
        return builder.toLayer("output head", 1);
    }

    private void allReduce(LayerBuilder builder, String name) {
        builder.collective(name, Exchange.ALL_REDUCE, deployment.tensorRanks(), deployment.tokens() * model.hidden());
    }

    private long localVocabulary() {
        return Ints.ceilDiv(model.vocabulary(), deployment.tensorRanks());
    }

    private LayerBuilder newBuilder() {
        return new LayerBuilder(source, chip, deployment, precision);
    }
}
