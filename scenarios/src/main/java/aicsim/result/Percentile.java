package aicsim.result;

import aicsim.core.stats.Latencies;
import java.util.List;

/** The percentiles that results report. */
public enum Percentile {
    P50(50),
    P90(90),
    P99(99),
    P999(99.9);

    public static final List<Percentile> ALL = List.of(values());

    private final double rank;

    Percentile(double rank) {
        this.rank = rank;
    }

    /** In microseconds. */
    public double of(Latencies latencies) {
        return latencies.percentileMicros(rank);
    }

    public boolean isSupportedBy(Latencies latencies) {
        return latencies.supports(rank);
    }

    public String title() {
        return "p" + Decimals.plain(rank);
    }
}
