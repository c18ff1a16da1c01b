package aicsim.study;

import aicsim.replay.Probes;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import aicsim.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A contention study over consecutive seeds, from the scenario's own.
 *
 * @param merged the first seed's result, with each stream's times and latencies, or a served model's latencies, taken
 *     over all seeds
 * @param intervals for each stream, its request latency and slowdown across the seeds, or one entry for a served
 *     model; empty with one seed
 */
public record Replications(int seeds, Result merged, List<Map<String, Interval>> intervals) {
    /**
     * Runs the seeds. The outcome does not depend on the number of threads.
     *
     * @param firstSeed watches the first seed's replay on the real chip
     * @param eachSeed is called once per seed, for what watches all its replays
     */
    public static Replications run(
            Scenario scenario, int seeds, Parallel parallel, Probes firstSeed, Supplier<Probes> eachSeed) {
        Function<Integer, Result> study = offset -> Contention.study(
                scenario.withSeed(scenario.seed() + offset), offset == 0 ? firstSeed : Probes.NONE, eachSeed.get());
        if (seeds == 1) {
            return new Replications(1, study.apply(0), List.of());
        }
        List<StreamSamples> streams = Stream.generate(StreamSamples::new)
                .limit(scenario.streams().size())
                .toList();
        ServeSamples served = new ServeSamples();
        List<Result> first = new ArrayList<>();
        parallel.map(IntStream.range(0, seeds).iterator(), study, result -> {
            if (first.isEmpty()) {
                first.add(result);
            }
            result.serve().ifPresent(served::add);
            IntStream.range(0, streams.size())
                    .forEach(i -> streams.get(i).add(result.streams().get(i)));
        });
        if (scenario.serve().isPresent()) {
            Result result = first.get(0);
            return new Replications(
                    seeds, result.withServe(served.merged(result.serve().orElseThrow())), List.of(served.intervals()));
        }
        List<StreamResult> merged = IntStream.range(0, streams.size())
                .mapToObj(i -> streams.get(i).merged(first.get(0).streams().get(i)))
                .toList();
        return new Replications(
                seeds,
                first.get(0).withStreams(merged),
                streams.stream().map(StreamSamples::intervals).toList());
    }
}
