package aicsim.result;

import aicsim.core.Picos;
import aicsim.serve.Metric;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What became of one request. The lists have picoseconds by {@link TimeUse}, and are empty if it was rejected.
 *
 * @param number from 0, in the order of arrival
 * @param cachedTokens of its input, those that the prefix cache had
 * @param rejection why it can never be served
 */
public record ServedRequest(
        int number,
        double arrivalUs,
        int inputTokens,
        int outputTokens,
        int cachedTokens,
        int preemptions,
        LongList untilFirstToken,
        LongList untilLastToken,
        Optional<String> rejection) {
    /** Whether it has a value of this metric. One with a single token has no TPOT. */
    public boolean has(Metric metric) {
        return rejection.isEmpty() && metric != Metric.ITL && (metric != Metric.TPOT || outputTokens > 1);
    }

    public double picos(Metric metric) {
        return part(
                metric,
                untilFirstToken.longStream().sum(),
                untilLastToken.longStream().sum());
    }

    public double micros(Metric metric) {
        return Picos.toMicros(picos(metric));
    }

    /** These add up to the metric. */
    public Map<TimeUse, Double> spentUs(Metric metric) {
        Map<TimeUse, Double> spent = new EnumMap<>(TimeUse.class);
        for (TimeUse use : TimeUse.ALL) {
            int at = use.ordinal();
            spent.put(use, Picos.toMicros(part(metric, untilFirstToken.getLong(at), untilLastToken.getLong(at))));
        }
        return spent;
    }

    /** Summed over those of the requests that have the metric. */
    public static Map<TimeUse, Double> totalUs(List<ServedRequest> requests, Metric metric) {
        Map<TimeUse, Double> total = new EnumMap<>(TimeUse.class);
        requests.stream().filter(request -> request.has(metric)).forEach(request -> request.spentUs(metric)
                .forEach((use, micros) -> total.merge(use, micros, Double::sum)));
        return total;
    }

    public boolean meets(Map<Metric, Long> sloPicos) {
        return rejection.isEmpty()
                && sloPicos.entrySet().stream()
                        .allMatch(limit -> !has(limit.getKey()) || picos(limit.getKey()) <= (double) limit.getValue());
    }

    private double part(Metric metric, long first, long last) {
        return switch (metric) {
            case TTFT -> (double) first;
            case TPOT, ITL -> (double) (last - first) / Math.max(1, outputTokens - 1);
            case E2E -> (double) last;
        };
    }
}
