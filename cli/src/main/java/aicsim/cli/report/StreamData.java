package aicsim.cli.report;

import aicsim.cli.json.Json;
import aicsim.cli.json.ResultJson;
import aicsim.core.stats.Latencies;
import aicsim.input.Names;
import aicsim.result.Measure;
import aicsim.result.StreamResult;
import aicsim.result.Verdict;
import aicsim.scenario.CoreIds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a page says of one stream: its latencies, and what it loses to the others. */
final class StreamData {
    /** From one point of a percentile curve to the next, 1 / (1 - p) grows by this factor. */
    private static final double STEP = 1.1;

    private StreamData() {}

    static Map<String, Object> of(StreamResult stream) {
        Map<String, Object> data = Json.object();
        data.put("name", stream.name());
        data.put("cores", CoreIds.spell(stream.spec().coreIds()));
        data.put("requests", stream.spec().arrivals().count());
        stream.load().ifPresent(load -> data.put("load", load));
        data.put("overloaded", stream.isOverloaded());
        for (Measure measure : Measure.values()) {
            data.put(Names.of(measure), of(stream.latency(measure)));
        }
        stream.interference().ifPresent(interference -> {
            data.put("verdict", Verdict.of(stream, interference));
            data.put("slowdown", interference.slowdown());
            data.put("alone", of(interference.aloneLatency()));
            data.put(
                    "added",
                    interference.addedUs().entrySet().stream()
                            .map(added -> List.of(Verdict.title(added.getKey()), added.getValue()))
                            .toList());
        });
        return data;
    }

    private static Map<String, Object> of(Latencies latencies) {
        Map<String, Object> data = ResultJson.latency(latencies);
        data.put("curve", curve(latencies));
        return data;
    }

    /** Pairs of 1 / (1 - p) and the latency at percentile p, from the least sample to the greatest. */
    private static List<List<Double>> curve(Latencies latencies) {
        List<List<Double>> points = new ArrayList<>();
        double count = (double) latencies.count();
        for (double oneIn = 1; oneIn < count; oneIn *= STEP) {
            points.add(List.of(Digits.shown(oneIn), latencies.percentileMicros(100 - 100 / oneIn)));
        }
        if (count > 0) {
            points.add(List.of(count, latencies.maxMicros()));
        }
        return points;
    }
}
