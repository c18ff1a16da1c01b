package aicsim.result.field;

import static aicsim.result.field.FieldType.BOOLEAN;
import static aicsim.result.field.FieldType.INTEGER;
import static aicsim.result.field.FieldType.LIST;
import static aicsim.result.field.FieldType.OBJECT;
import static aicsim.result.field.FieldType.RATIO;
import static aicsim.result.field.FieldType.TEXT;

import aicsim.input.Names;
import aicsim.result.ServeResult;
import aicsim.serve.Metric;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The fields of a served model. */
public final class ServeFields {
    public static final FieldTable<ServeResult> TABLE = new FieldTable<>("serve");

    static {
        TABLE.add("policy", TEXT, served -> Names.of(served.spec().policy()), "As in the scenario");
        TABLE.add("completed", INTEGER, ServeResult::completed, "Requests that got all their tokens");
        TABLE.add("rejected", INTEGER, served -> served.rejected().size(), "Requests that can never fit");
        TABLE.add("input_tokens", INTEGER, ServeResult::inputTokens, "Of the completed requests");
        TABLE.add("output_tokens", INTEGER, ServeResult::outputTokens, "Of the completed requests");
        TABLE.add("cached_tokens", INTEGER, ServeResult::cachedTokens, "Of the input, those that the prefix cache had");
        TABLE.add(
                "output_tokens_per_s",
                RATIO,
                served -> served.perSecond(served.outputTokens()),
                "Over `time_us`, from the first arrival to the last token");
        TABLE.add(
                "goodput_per_s",
                RATIO,
                served -> served.perSecond(served.good()),
                "Requests that meet every limit of the SLO, over that time; all that complete, if there is no SLO");
        TABLE.add(
                "preemptions",
                INTEGER,
                ServeResult::preemptions,
                "How often a request lost its blocks, to compute them again");
        TABLE.add(
                "overloaded",
                BOOLEAN,
                ServeResult::isOverloaded,
                "The queue never emptied in the second half of the arrivals");
        TABLE.add("steps", INTEGER, ServeResult::steps, "Of all lanes");
        TABLE.add(
                "kv_cache_tokens", INTEGER, served -> served.spec().memory().tokens(), "Its capacity, as vLLM logs it");
        for (Metric metric : Metric.values()) {
            TABLE.add(
                    Names.of(metric) + "_us",
                    LatencyFields.TABLE.type(),
                    served -> served.latency(metric),
                    meaning(metric));
        }
        TABLE.add(
                "spent_us",
                OBJECT,
                ServeFields::spent,
                "For `ttft`, `tpot` and `e2e`, [what the `p50` and the `p99` request spent](#where-the-time-goes) on each thing");
        TABLE.add(
                "rejections",
                LIST,
                ServeFields::rejections,
                "Each `reason`, with the numbers of its `requests`, from 1",
                Output.JSON);
    }

    private ServeFields() {}

    private static String meaning(Metric metric) {
        return switch (metric) {
            case TTFT -> "From sending a request to its first token";
            case TPOT -> "The rest of a request's time, over its further tokens; one with a single token has none";
            case ITL -> "From each token to the next, over all requests";
            case E2E -> "From sending a request to its last token";
        };
    }

    private static Map<String, ?> spent(ServeResult served) {
        Map<String, Object> byMetric = new LinkedHashMap<>();
        for (Metric metric : Metric.OF_A_REQUEST) {
            Map<String, Object> byPercentile = new LinkedHashMap<>();
            ServeResult.EXPLAINED.forEach(percentile -> served.at(metric, percentile)
                    .ifPresent(request -> byPercentile.put("p" + percentile, request.spentUs(metric))));
            byMetric.put(Names.of(metric), byPercentile);
        }
        return byMetric;
    }

    private static List<?> rejections(ServeResult served) {
        return served.rejections().entrySet().stream()
                .map(reason -> new TreeMap<>(Map.of("reason", reason.getKey(), "requests", reason.getValue())))
                .toList();
    }
}
