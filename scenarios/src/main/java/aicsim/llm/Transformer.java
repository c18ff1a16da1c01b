package aicsim.llm;

import java.util.Optional;
import java.util.function.ToIntFunction;

/**
 * A decoder-only transformer with gated MLPs.
 *
 * @param denseWidth the inner width of the MLP in layers without experts
 * @param tied the output head shares the embedding's weights
 */
public record Transformer(
        String type,
        int layers,
        int hidden,
        int vocabulary,
        boolean tied,
        Heads heads,
        int denseWidth,
        Optional<Experts> experts) {
    int expertLayers() {
        return experts.map(Experts::layers).orElse(0);
    }

    int denseLayers() {
        return layers - expertLayers();
    }

    /** All weights and biases, without any multi-token prediction module or vision tower. */
    public double parameters() {
        return parametersWith(Experts::count);
    }

    /** Those that one token uses. */
    public double activeParameters() {
        return parametersWith(Experts::perToken);
    }

    private double parametersWith(ToIntFunction<Experts> routed) {
        double mlpPerWidth = 3.0 * hidden;
        double norms = (2.0 * layers + 1) * hidden;
        double perExpertLayer = experts.map(
                        own -> mlpPerWidth * ((double) routed.applyAsInt(own) * own.width() + own.sharedWidth())
                                + (double) hidden * own.count())
                .orElse(0.0);
        return (tied ? 1.0 : 2.0) * vocabulary * hidden
                + norms
                + layers * heads.parameters(hidden)
                + denseLayers() * mlpPerWidth * denseWidth
                + expertLayers() * perExpertLayer;
    }
}
