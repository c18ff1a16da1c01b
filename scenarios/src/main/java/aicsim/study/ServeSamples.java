package aicsim.study;

import aicsim.core.stats.Latencies;
import aicsim.input.Names;
import aicsim.result.ServeResult;
import aicsim.serve.Metric;
import java.util.EnumMap;
import java.util.Map;

/** A served model over several seeds. It keeps merged histograms and a few figures, not the results. */
final class ServeSamples {
    private final Map<Metric, Latencies> latencies = new EnumMap<>(Metric.class);
    private final Figures figures = new Figures();

    void add(ServeResult served) {
        figures.add("output_tokens_per_s", served.perSecond(served.outputTokens()));
        figures.add("goodput_per_s", served.perSecond(served.good()));
        for (Metric metric : Metric.values()) {
            Latencies found = served.latency(metric);
            latencies.computeIfAbsent(metric, unseen -> new Latencies()).add(found);
            if (found.count() > 0) {
                figures.add(Names.of(metric) + "_", found);
            }
        }
    }

    Map<String, Interval> intervals() {
        return figures.intervals();
    }

    /** The first seed's requests and counts, with the latencies of all seeds. */
    ServeResult merged(ServeResult first) {
        return first.withLatencies(latencies);
    }
}
