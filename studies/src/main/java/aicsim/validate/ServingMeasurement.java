package aicsim.validate;

import aicsim.core.stats.Latencies;
import aicsim.input.Quantity;
import aicsim.input.Value;
import aicsim.result.ServeResult;
import aicsim.serve.Metric;
import aicsim.table.Row;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/**
 * What a benchmark reported of a model that was served on real chips.
 *
 * @param statistic over the requests, of TTFT and TPOT
 */
public record ServingMeasurement(
        CaseOrigin origin, Average statistic, Optional<Double> tailPercentile, Map<ServingFigure, Double> figures) {
    private static final double LEAST = 1e-6;
    private static final double MOST = 1e12;
    private static final double MICROS_PER_MILLI = 1e3;

    /** How a benchmark sums up its requests. */
    public enum Average {
        MEAN,
        MEDIAN;

        double micros(Latencies latencies) {
            return this == MEAN ? latencies.meanMicros() : latencies.percentileMicros(50);
        }
    }

    /** A benchmark writes 0 for the TPOT of answers of one token, so that is no figure. */
    static ServingMeasurement read(CaseOrigin origin, Row row) {
        Map<ServingFigure, Double> figures = new EnumMap<>(ServingFigure.class);
        for (ServingFigure figure : ServingFigure.values()) {
            row.number(figure.column())
                    .map(value -> value.as(Quantity.NUMBER, 0, MOST))
                    .filter(value -> value >= LEAST)
                    .ifPresent(value -> figures.put(figure, value));
        }
        Optional<Double> percentile =
                row.number(ServingColumns.TAIL_PERCENTILE).map(value -> value.as(Quantity.NUMBER, 50, 100));
        if (figures.containsKey(ServingFigure.TAIL_TTFT_MS) && percentile.isEmpty()) {
            throw row.place()
                    .error(ServingColumns.TAIL_PERCENTILE + ": is required with "
                            + ServingFigure.TAIL_TTFT_MS.column());
        }
        Optional<Value> statistic = row.get(ServingColumns.STATISTIC);
        return new ServingMeasurement(
                origin,
                statistic.map(value -> value.asChoice(Average.class)).orElse(Average.MEAN),
                percentile,
                figures);
    }

    /** What the same benchmark would report of a simulated run. */
    Map<ServingFigure, Double> figuresOf(ServeResult run) {
        Map<ServingFigure, Double> simulated = new EnumMap<>(ServingFigure.class);
        Latencies ttft = run.latency(Metric.TTFT);
        simulated.put(ServingFigure.TTFT_MS, statistic.micros(ttft) / MICROS_PER_MILLI);
        simulated.put(ServingFigure.TOKENS_PER_S, run.perSecond(run.outputTokens()));
        if (run.latency(Metric.TPOT).count() > 0) {
            simulated.put(ServingFigure.TPOT_MS, statistic.micros(run.latency(Metric.TPOT)) / MICROS_PER_MILLI);
            simulated.put(
                    ServingFigure.MEDIAN_ITL_MS, Average.MEDIAN.micros(run.latency(Metric.ITL)) / MICROS_PER_MILLI);
        }
        tailPercentile.ifPresent(
                tail -> simulated.put(ServingFigure.TAIL_TTFT_MS, ttft.percentileMicros(tail) / MICROS_PER_MILLI));
        return simulated;
    }
}
