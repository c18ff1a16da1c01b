package aicsim.study;

import aicsim.hardware.chip.Figure;
import aicsim.input.Fields;
import aicsim.input.KeyValues;
import aicsim.input.Place;
import aicsim.input.Quantity;
import aicsim.llm.Layer;
import aicsim.llm.Rank;
import aicsim.replay.Replay;
import aicsim.result.KernelResult;
import aicsim.result.TimeRange;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioKeys;
import aicsim.scenario.ScenarioReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The time of one step of a model on one rank. One layer of each kind is simulated, and stands for all of that kind.
 *
 * @param weightBytes on this rank, like {@code cacheBytes}
 */
public record StepTime(Rank rank, List<TimedLayer> layers, double weightBytes, double cacheBytes) {
    /** Unchecked kernels may take this share of a step that has a range. Every step has some, such as its short copies. */
    private static final double MOST_UNCHECKED_SHARE = 0.05;

    /** A layer with the results of its kernels. */
    public record TimedLayer(Layer layer, List<KernelResult> kernels) {
        public double timeUs() {
            return kernels.stream().map(KernelResult::timeUs).reduce(0.0, Double::sum);
        }

        public double modelUs(KernelResult kernel) {
            return layer.count() * kernel.timeUs();
        }
    }

    public static StepTime simulate(Rank rank, ScenarioReader reader) {
        List<Layer> layers = rank.layers();
        List<Scenario> scenarios =
                layers.stream().map(layer -> scenario(rank, layer, reader)).toList();
        List<TimedLayer> timed = IntStream.range(0, layers.size())
                .mapToObj(i -> new TimedLayer(
                        layers.get(i),
                        Replay.run(scenarios.get(i)).streams().get(0).kernels()))
                .toList();
        return new StepTime(rank, timed, rank.weightBytes(layers), rank.cacheBytes());
    }

    private static Scenario scenario(Rank rank, Layer layer, ScenarioReader reader) {
        return reader.read(
                Fields.of(
                        Place.of(rank.source()),
                        Map.of(
                                ScenarioKeys.KERNELS.name(),
                                layer.kernels().stream().map(KeyValues::toPlain).toList())),
                Path.of(""));
    }

    public double timeUs() {
        return layers.stream()
                .map(timed -> timed.layer.count() * timed.timeUs())
                .reduce(0.0, Double::sum);
    }

    /** The sum of the kernels' ranges, in which the few that are unchecked count as simulated. */
    public Optional<TimeRange> range() {
        List<Optional<TimeRange>> ranges = new ArrayList<>();
        double uncheckedUs = 0;
        for (TimedLayer timed : layers) {
            for (KernelResult kernel : timed.kernels) {
                TimeRange own = kernel.range().orElse(new TimeRange(kernel.timeUs(), kernel.timeUs()));
                ranges.add(Optional.of(own.times(timed.layer.count())));
                uncheckedUs += kernel.range().isEmpty() ? timed.modelUs(kernel) : 0;
            }
        }
        return uncheckedUs > MOST_UNCHECKED_SHARE * timeUs() ? Optional.empty() : TimeRange.sum(ranges.stream());
    }

    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        double hbm = rank.chip().get(Figure.HBM_SIZE);
        if (weightBytes + cacheBytes > hbm) {
            warnings.add("a rank's weights (" + Quantity.CAPACITY.format(weightBytes) + ")"
                    + (weightBytes > hbm ? "" : " and KV cache (" + Quantity.CAPACITY.format(cacheBytes) + ")")
                    + " do not fit in the " + Quantity.CAPACITY.format(hbm) + " of HBM on "
                    + rank.chip().name());
        }
        warnings.addAll(rank.warnings());
        return warnings;
    }
}
