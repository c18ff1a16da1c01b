package aicsim.explain;

import java.util.List;
import java.util.Map;

/**
 * A replay of the scenario with some settings added.
 *
 * @param set each {@code KEY=VALUE}, as {@code --set} takes it
 * @param figureUs that of the {@link Goal}
 * @param latenciesUs means, by stream or by a served model's metric; empty where the goal is the time
 */
public record Rerun(List<String> set, double timeUs, double figureUs, Map<String, Double> latenciesUs) {
    double gainOver(Rerun given) {
        return 1 - figureUs / given.figureUs;
    }
}
