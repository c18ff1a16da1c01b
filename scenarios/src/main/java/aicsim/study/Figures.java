package aicsim.study;

import aicsim.core.stats.Latencies;
import aicsim.input.Names;
import aicsim.result.Percentile;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** Named figures, with a sample from each seed. */
final class Figures {
    private final Map<String, SummaryStatistics> samples = new LinkedHashMap<>();

    void add(String figure, double value) {
        samples.computeIfAbsent(figure, unseen -> new SummaryStatistics()).addValue(value);
    }

    /** The mean and the percentiles. */
    void add(String prefix, Latencies latencies) {
        add(prefix + "mean_us", latencies.meanMicros());
        Percentile.ALL.forEach(percentile -> add(prefix + Names.of(percentile) + "_us", percentile.of(latencies)));
    }

    /** Of the figures that at least two seeds had. */
    Map<String, Interval> intervals() {
        Map<String, Interval> intervals = new LinkedHashMap<>();
        samples.forEach((name, values) -> {
            if (values.getN() > 1) {
                intervals.put(name, Interval.of(values));
            }
        });
        return intervals;
    }
}
