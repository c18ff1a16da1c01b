package aicsim.serve.engine;

import aicsim.core.Picos;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Limit;
import aicsim.hardware.memory.Traffic;
import aicsim.llm.Batch;
import aicsim.llm.Layer;
import aicsim.result.Result;
import aicsim.serve.ServeSpec.LaneSpec;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How long a lane's steps take with the chip to itself. Each {@link StepPart} is simulated as one layer of each kind, which
 * stands for all of that kind. A detailed run simulates every part that it has not seen. A sampled one simulates the first of
 * each class, and then ever fewer: it predicts each of those first, and comes back sooner where that was off.
 */
final class StepTimes {
    /** A class is checked when it has been met so many times as often as at its last check. */
    private static final int AFTER_A_HIT = 16;

    private static final int AFTER_A_MISS = 3;

    /** A check misses if it is off by this share of the whole step. */
    private static final double TOLERANCE = 0.015;

    /**
     * @param launches how many kernels it has
     * @param causesUs what its critical path is made of, if the run follows that
     */
    record Cost(double picos, int launches, Map<Limit, Double> causesUs) {}

    /** What is known of the parts of one class. */
    private static final class Samples {
        final Traffic traffic = new Traffic(PipeKind.ALL.size());
        final Map<Limit, Double> causesUs = new EnumMap<>(Limit.class);
        double picos;
        double size;
        double instructions;
        int launches;
        long met;
        long checkedAt;
        long due = 1;

        /** The sizes of those that really ran. */
        double ran;

        @Nullable
        Batch latest;
    }

    private record ClassKey(StepPart part, Object sizeClass) {}

    private final Bench bench;
    private final LaneSpec lane;
    private final Map<ClassKey, Samples> classes = new LinkedHashMap<>();
    private final Checks checks;
    private double lastStepPicos;

    StepTimes(Bench bench, LaneSpec lane, Checks checks) {
        this.bench = bench;
        this.lane = lane;
        this.checks = checks;
    }

    LaneSpec lane() {
        return lane;
    }

    /** @param runs false for a step that is only imagined */
    Cost of(Batch batch, boolean runs) {
        double picos = 0;
        int launches = 0;
        Map<Limit, Double> causesUs = new EnumMap<>(Limit.class);
        for (StepPart part : StepPart.ALL) {
            Batch essence = part.essence(batch);
            if (essence.tokens() > 0) {
                Samples samples = samples(part, essence);
                double size = part.size(essence);
                picos += samples.picos * (size / samples.size);
                launches += samples.launches;
                samples.causesUs.forEach((cause, us) -> causesUs.merge(cause, us * size / samples.size, Double::sum));
                samples.ran += runs ? size : 0;
            }
        }
        lastStepPicos = picos;
        return new Cost(picos, launches, causesUs);
    }

    private Samples samples(StepPart part, Batch essence) {
        ClassKey key = new ClassKey(part, bench.isSampled() ? part.sizeClass(essence) : essence);
        Samples samples = classes.computeIfAbsent(key, unseen -> new Samples());
        if (++samples.met >= samples.due && !essence.equals(samples.latest)) {
            double size = part.size(essence);
            double predicted = samples.latest == null ? 0 : samples.picos * size / samples.size;
            double picos = simulate(part, essence, samples);
            boolean misses = samples.latest != null && Math.abs(predicted - picos) > TOLERANCE * lastStepPicos;
            if (samples.latest != null) {
                checks.add((double) (samples.met - samples.checkedAt), predicted - picos, lastStepPicos);
            }
            samples.picos += picos;
            samples.size += size;
            samples.latest = essence;
            samples.checkedAt = samples.met;
            samples.due = samples.met * (misses ? AFTER_A_MISS : AFTER_A_HIT);
        }
        return samples;
    }

    private double simulate(StepPart part, Batch essence, Samples samples) {
        double picos = 0;
        samples.launches = 0;
        for (Layer layer : part.layers(bench.rank(essence))) {
            Result result = bench.run(List.of(bench.stream(lane, layer, 1)));
            picos += layer.count() * result.timeUs() * Picos.PER_MICRO;
            samples.launches += layer.count() * layer.kernels().size();
            samples.instructions += (double) layer.count() * (double) result.instructions();
            samples.traffic.add(result.traffic().snapshot().scaled(layer.count(), layer.count()));
            result.path().ifPresent(path -> path.parts()
                    .forEach(each -> samples.causesUs.merge(each.cause(), layer.count() * each.us(), Double::sum)));
        }
        return picos;
    }

    /** Of all steps that ran, in all layers. */
    double instructions() {
        return classes.values().stream()
                .mapToDouble(samples -> samples.instructions * samples.ran / samples.size)
                .sum();
    }

    void addTraffic(Traffic sum) {
        classes.values().forEach(samples -> sum.add(samples.traffic.snapshot().scaled(samples.ran / samples.size, 0)));
    }
}
