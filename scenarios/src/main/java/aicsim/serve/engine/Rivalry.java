package aicsim.serve.engine;

import aicsim.hardware.memory.Resource;
import aicsim.input.Fields;
import aicsim.llm.Batch;
import aicsim.result.StreamResult;
import aicsim.result.TimeUse;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What the two lanes of a split chip do to each other. A layer of each lane's step is replayed beside the other's, as often
 * as makes them last about equally long. A sampled run does that ever less often in each pair of size classes, and
 * takes the mean.
 */
final class Rivalry {
    private static final int MOST_REPEATS = 32;

    /** A class is replayed again when it has been met so many times as often. */
    private static final int RECHECK = 12;

    /** The causes of a slowdown take a whole study, so their classes are this many doublings wide. */
    private static final int DOUBLINGS_FOR_CAUSES = 3;

    /**
     * What one lane suffers.
     *
     * @param slowdown its time beside the other, over its time alone
     * @param causes the shares of the difference
     */
    record Harm(double slowdown, Map<TimeUse, Double> causes) {
        static final Harm NONE = new Harm(1, Map.of());
    }

    /** What the co-runs of one class have shown. */
    private static final class CoRuns {
        final double[] slowdowns = new double[2];
        int count;
        long met;
        long checkedAt;
    }

    private final Bench bench;
    private final Checks checks;
    private final List<StepTimes> lanes;
    private final Map<Object, CoRuns> classes = new HashMap<>();
    private final Map<Object, List<Map<TimeUse, Double>>> causes = new HashMap<>();

    Rivalry(Bench bench, List<StepTimes> lanes, Checks checks) {
        this.checks = checks;
        this.bench = bench;
        this.lanes = lanes;
    }

    /** For each lane, while they run these steps, which take so long alone. */
    List<Harm> of(List<Batch> steps, List<Double> alonePicos) {
        CoRuns known = classes.computeIfAbsent(bench.isSampled() ? sizeClass(steps, 1) : steps, unseen -> new CoRuns());
        if (++known.met > RECHECK * known.checkedAt && (known.count == 0 || bench.isSampled())) {
            learn(known, slowdowns(streams(steps, alonePicos)), Collections.min(alonePicos));
        }
        List<Map<TimeUse, Double>> shares = causes.computeIfAbsent(
                sizeClass(steps, DOUBLINGS_FOR_CAUSES),
                unseen -> bench.study(streams(steps, alonePicos)).streams().stream()
                        .map(Rivalry::causes)
                        .toList());
        return List.of(new Harm(known.slowdowns[0], shares.get(0)), new Harm(known.slowdowns[1], shares.get(1)));
    }

    private void learn(CoRuns known, List<Double> found, double stepPicos) {
        known.count++;
        for (int lane = 0; lane < 2; lane++) {
            double error = known.slowdowns[lane] - found.get(lane);
            if (known.count > 1) {
                checks.add((double) (known.met - known.checkedAt), error * stepPicos, found.get(lane) * stepPicos);
            }
            known.slowdowns[lane] -= error / known.count;
        }
        known.checkedAt = known.met;
    }

    /** By the rows of each step, and by how many keys each of those sees. */
    private static List<Long> sizeClass(List<Batch> steps, int doublings) {
        return steps.stream()
                .map(step -> {
                    double rows = (double) step.tokens();
                    double keys = (step.decodes().scores() + step.prompts().scores()) / rows;
                    return StepPart.pack(
                            StepPart.bin(rows + 64, 1) / doublings, StepPart.bin(keys + 4096, 1) / doublings, 0);
                })
                .toList();
    }

    private List<Fields> streams(List<Batch> steps, List<Double> alonePicos) {
        double longest = Collections.max(alonePicos);
        return IntStream.range(0, 2)
                .mapToObj(i -> bench.stream(
                        lanes.get(i).lane(),
                        bench.rank(steps.get(i)).decoderLayers().get(0),
                        (int) Math.min(MOST_REPEATS, Math.round(longest / alonePicos.get(i)))))
                .toList();
    }

    /** The stream that ends last does the rest of its work alone, which is left out. */
    private List<Double> slowdowns(List<Fields> streams) {
        List<StreamResult> together = bench.run(streams).streams();
        double bothUs = Math.min(together.get(0).timeUs(), together.get(1).timeUs());
        return IntStream.range(0, 2)
                .mapToObj(i -> {
                    double aloneUs = bench.run(List.of(streams.get(i))).timeUs();
                    double doneUs = aloneUs - (together.get(i).timeUs() - bothUs);
                    return Math.max(1, bothUs / Math.max(doneUs, bothUs / MOST_REPEATS));
                })
                .toList();
    }

    /** A cause that helps counts as none. If none harms, HBM is the likeliest in the other steps of the class. */
    private static Map<TimeUse, Double> causes(StreamResult stream) {
        Map<TimeUse, Double> shares = new EnumMap<>(TimeUse.class);
        stream.interference().orElseThrow().addedUs().forEach((resource, us) -> {
            if (us > 0 && resource != Resource.CORES) {
                shares.put(TimeUse.valueOf(resource.name()), us);
            }
        });
        double sum = shares.values().stream().reduce(0.0, Double::sum);
        shares.replaceAll((use, us) -> us / sum);
        return shares.isEmpty() ? Map.of(TimeUse.HBM, 1.0) : shares;
    }
}
