package aicsim.result;

import static java.util.Objects.requireNonNull;

import aicsim.core.stats.Latencies;
import aicsim.serve.Metric;
import aicsim.serve.ServeSpec;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * What a served model did.
 *
 * @param durationUs from the first arrival to the last token
 * @param requests by number, the rejected ones too
 * @param isOverloaded requests were left waiting at every step in the second half of their arrivals
 * @param peakKvUse the largest share of the KV cache that running requests held
 * @param load over time, in equal bins from zero
 */
public record ServeResult(
        ServeSpec spec,
        double durationUs,
        long steps,
        boolean isOverloaded,
        double peakKvUse,
        Map<Metric, Latencies> latencies,
        List<ServedRequest> requests,
        List<LoadBin> load) {
    /** The percentiles whose requests a result explains. */
    public static final List<Integer> EXPLAINED = List.of(50, 99);

    /**
     * Means over a bin.
     *
     * @param kvUse the share of the KV cache that running requests hold
     */
    public record LoadBin(double startUs, double running, double waiting, double kvUse) {}

    public Latencies latency(Metric metric) {
        return requireNonNull(latencies.get(metric));
    }

    public List<ServedRequest> rejected() {
        return requests.stream()
                .filter(request -> request.rejection().isPresent())
                .toList();
    }

    /** For each reason, the numbers of the requests, from 1. */
    public Map<String, List<Integer>> rejections() {
        Map<String, List<Integer>> numbers = new TreeMap<>();
        rejected().forEach(request -> numbers.computeIfAbsent(
                        request.rejection().orElseThrow(), reason -> new ArrayList<>())
                .add(request.number() + 1));
        return numbers;
    }

    public long completed() {
        return sum(request -> 1);
    }

    /** Of the completed requests, like the other sums. */
    public long inputTokens() {
        return sum(ServedRequest::inputTokens);
    }

    public long outputTokens() {
        return sum(ServedRequest::outputTokens);
    }

    public long cachedTokens() {
        return sum(ServedRequest::cachedTokens);
    }

    public long preemptions() {
        return sum(ServedRequest::preemptions);
    }

    /** How many met every limit of the SLO; all that completed, if there is none. */
    public long good() {
        return sum(request -> request.meets(spec.sloPicos()) ? 1 : 0);
    }

    /** Of all requests, the rejected ones too. */
    public double goodShare() {
        return (double) good() / requests.size();
    }

    /** The requests that complete, but miss the SLO's limit on this metric. */
    public List<ServedRequest> missing(Metric metric) {
        Long limit = spec.sloPicos().get(metric);
        return requests.stream()
                .filter(request -> limit != null && request.has(metric) && !request.meets(Map.of(metric, limit)))
                .toList();
    }

    /** For each limit of the SLO that any request misses, how many do. */
    public Map<Metric, Long> misses() {
        Map<Metric, Long> counts = new EnumMap<>(Metric.class);
        spec.sloPicos()
                .keySet()
                .forEach(metric -> counts.put(metric, (long) missing(metric).size()));
        counts.values().removeIf(count -> count == 0);
        return counts;
    }

    /** What the requests together spend the most time on; empty if none completed. */
    public Optional<TimeUse> mostSpentOn() {
        return ServedRequest.totalUs(requests, Metric.E2E).entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    public ServeResult withLatencies(Map<Metric, Latencies> others) {
        return new ServeResult(spec, durationUs, steps, isOverloaded, peakKvUse, others, requests, load);
    }

    public double perSecond(long count) {
        return count == 0 ? 0 : (double) count / durationUs * 1e6;
    }

    /** The request whose value is that percentile, by nearest rank; empty if none has the metric. */
    public Optional<ServedRequest> at(Metric metric, double percentile) {
        List<ServedRequest> having =
                requests.stream().filter(request -> request.has(metric)).toList();
        double[] values =
                having.stream().mapToDouble(request -> request.picos(metric)).toArray();
        int[] order = IntStream.range(0, values.length).toArray();
        DoubleArrays.radixSortIndirect(order, values, true);
        int rank = (int) Math.max(1, Math.ceil(percentile * values.length / 100));
        return having.isEmpty() ? Optional.empty() : Optional.of(having.get(order[rank - 1]));
    }

    private long sum(ToIntFunction<ServedRequest> figure) {
        return requests.stream()
                .filter(request -> request.rejection().isEmpty())
                .mapToLong(figure::applyAsInt)
                .sum();
    }
}
