package aicsim.llm;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Chip;
import aicsim.input.InputException;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.kernel.VectorFunction;
import aicsim.kernel.collective.Exchange;
import aicsim.kernel.collective.Interconnect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One rank's part of a model.
 *
 * @param source what errors call the model
 * @param blockedWeights whether all weights are stored as NZ; by default only quantised ones are
 */
public record Rank(
        String source,
        Transformer model,
        Deployment deployment,
        Precision precision,
        Optional<Boolean> blockedWeights,
        Chip chip) {
    /** Greedy sampling: the position of each row's greatest logit. */
    private static final VectorFunction ARGMAX = VectorFunction.read(Value.ofPlain(
            Place.of("sampling"),
            "fn",
            new TreeMap<>(Map.of(
                    "name", "argmax", "outputs", Map.of("c", "column int32"), "arithmetic", 2, "reductions", 1))));

    /** Layers that are alike in this launch the same kernels. */
    private record Kind(DecoderLayer layer, Map<Projection, Quantisation> types) {}

    public Rank {
        if (!model.hasExperts() && deployment.expertRanks() > 1) {
            throw new InputException("--ep: " + source + " has no experts");
        }
    }

    /** The kinds of layer, the commonest first, and then what runs once in a step. */
    public List<Layer> layers() {
        return Stream.concat(decoderLayers().stream(), Stream.of(outputHead())).toList();
    }

    public List<Layer> decoderLayers() {
        return build((layer, builder) -> layer.addTo(builder, model.hidden, deployment));
    }

    /** Of each kind of layer, only the kernels that depend on the sequences' lengths. */
    public List<Layer> attentionLayers() {
        return build((layer, builder) -> layer.heads().attend(builder, layer.window(), deployment));
    }

    /** This rank in another step. */
    public Rank with(Batch batch) {
        Deployment other = new Deployment(deployment.tensorRanks(), deployment.expertRanks(), batch, deployment.link());
        return new Rank(source, model, other, precision, blockedWeights, chip);
    }

    private List<Layer> build(BiConsumer<DecoderLayer, LayerBuilder> addKernels) {
        List<Layer> layers = new ArrayList<>();
        Set<String> names = new HashSet<>();
        kinds().entrySet().stream()
                .sorted(Comparator.comparingInt(kind -> -kind.getValue().size()))
                .forEachOrdered(kind -> {
                    DecoderLayer layer = kind.getKey().layer;
                    List<Integer> indices = kind.getValue();
                    LayerBuilder builder = new LayerBuilder(this, kind.getKey().types);
                    addKernels.accept(layer, builder);
                    String name =
                            names.add(layer.name()) ? layer.name() : layer.name() + ", as layer " + indices.get(0);
                    layers.add(builder.toLayer(name, indices.size()));
                });
        return layers;
    }

    /** The layers' weights, and the embedding's. */
    public double weightBytes(List<Layer> layers) {
        double embedding = model.tied ? 0 : (double) precision.activations().bytes(localVocabulary() * model.hidden);
        return layers.stream().map(layer -> layer.count() * layer.weightBytes()).reduce(embedding, Double::sum);
    }

    public double cacheBytes() {
        Batch batch = deployment.batch();
        return model.layers.stream()
                .map(layer -> cacheBytesPerToken(layer)
                        * (double) (batch.decodes().cachedTokens(layer.window())
                                + batch.prompts().cachedTokens(layer.window())))
                .reduce(0.0, Double::sum);
    }

    public double cacheBytesPerToken() {
        return model.layers.stream().map(this::cacheBytesPerToken).reduce(0.0, Double::sum);
    }

    private double cacheBytesPerToken(DecoderLayer layer) {
        return (double) precision.cache().bytes(layer.heads().cacheWidth(deployment));
    }

    /** At their peak: the widest SwiGLU's input and output, beside four copies of the hidden state. */
    public double activationBytesPerToken() {
        long widest = model.layers.stream()
                .mapToLong(layer -> layer.feedForward().activeWidth())
                .max()
                .orElseThrow();
        return (double) precision.activations().bytes(3 * widest / deployment.tensorRanks() + 4L * model.hidden);
    }

    /** What may make its times wrong. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (hasNvfp4()) {
            warnings.add("no Ascend has NVFP4; it is timed as mxfp4, which has half as many scales");
        }
        if (!deployment.link().has(Interconnect.LINK_BW)) {
            Interconnect.shortfall(chip, Math.max(deployment.tensorRanks(), deployment.expertRanks()))
                    .ifPresent(shortfall -> warnings.add(
                            "the collectives run on the chip's own links, " + shortfall + ", so give --link-bw"));
        }
        return warnings;
    }

    private boolean hasNvfp4() {
        return kinds().keySet().stream()
                .flatMap(kind -> kind.types.values().stream())
                .anyMatch(types -> types.scales().equals(Quantisation.Scales.NVFP4));
    }

    private Map<Kind, List<Integer>> kinds() {
        return IntStream.range(0, model.layers.size())
                .boxed()
                .collect(groupingBy(this::kindOf, LinkedHashMap::new, toList()));
    }

    private Kind kindOf(int index) {
        DecoderLayer layer = model.layers.get(index);
        return new Kind(
                layer,
                layer.projections().stream()
                        .collect(toMap(projection -> projection, projection -> precision.of(index, projection))));
    }

    /** With the embedding. Only the last token of each sequence needs logits. */
    public Layer outputHead() {
        LayerBuilder builder = new LayerBuilder(this, Map.of());
        int ranks = deployment.tensorRanks();
        long tokens = deployment.tokens();
        int sequences = deployment.batch().sampled();
        builder.embedding(tokens, model.hidden);
        builder.collective("embedding_all_reduce", Exchange.ALL_REDUCE, ranks, tokens * model.hidden);
        builder.residualNorm("final_norm", tokens, model.hidden, Optional.empty());
        builder.unquantisedLinear("lm_head", sequences, localVocabulary(), model.hidden);
        builder.collective("logits_all_gather", Exchange.ALL_GATHER, ranks, sequences * localVocabulary() * ranks);
        builder.vector("sampling", ARGMAX, sequences, model.vocabulary);
        return builder.toLayer("output head", 1);
    }

    private long localVocabulary() {
        return Ints.ceilDiv(model.vocabulary, deployment.tensorRanks());
    }
}
