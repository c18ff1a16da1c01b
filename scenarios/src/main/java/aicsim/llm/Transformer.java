package aicsim.llm;

import java.util.List;

/** A decoder-only transformer with gated MLPs. */
public final class Transformer {
    private final String type;
    final int hidden;
    final int vocabulary;
    /** The output head shares the embedding's weights. */
    final boolean tied;

    final List<DecoderLayer> layers;

    Transformer(String type, int hidden, int vocabulary, boolean tied, List<DecoderLayer> layers) {
        this.type = type;
        this.hidden = hidden;
        this.vocabulary = vocabulary;
        this.tied = tied;
        this.layers = layers;
    }

    public String type() {
        return type;
    }

    public boolean hasExperts() {
        return layers.stream().anyMatch(layer -> layer.feedForward() instanceof Experts);
    }

    public boolean hasWindows() {
        return layers.stream().anyMatch(layer -> layer.window() != DecoderLayer.NO_WINDOW);
    }

    /** All weights and biases, without any multi-token prediction module or vision tower. */
    public double parameters() {
        double embeddingHeadAndNorm = ((tied ? 1.0 : 2.0) * vocabulary + 1) * hidden;
        return layers.stream().map(layer -> layer.parameters(hidden)).reduce(embeddingHeadAndNorm, Double::sum);
    }

    /** Those that one token uses. */
    public double activeParameters() {
        return layers.stream()
                .map(layer -> -layer.feedForward().idleParameters(hidden))
                .reduce(parameters(), Double::sum);
    }
}
