package aicsim.core.stats;

import aicsim.core.Picos;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * A distribution of durations: an HdrHistogram of nanoseconds to three significant digits, with the exact mean and
 * maximum beside it. Its size is bounded, whatever the number of samples.
 */
public final class Latencies {
    /** A percentile says little unless this many samples lie beyond it. */
    public static final int SAMPLES_BEYOND = 10;

    private static final int SIGNIFICANT_DIGITS = 3;
    private static final int BATCH = 4096;

    /** Samples wait here and are counted in batches, so a short run that nobody asks for percentiles has no histogram. */
    private final LongArrayList recentNanos = new LongArrayList();

    private @Nullable Histogram earlierNanos;
    private double totalPicos;
    private long minPicos = Long.MAX_VALUE;
    private long maxPicos;

    public void record(long picos) {
        if (recentNanos.size() == BATCH) {
            recentNanos.forEach(earlier()::recordValue);
            recentNanos.clear();
        }
        recentNanos.add((picos + Picos.PER_NANO / 2) / Picos.PER_NANO);
        totalPicos += (double) picos;
        minPicos = Math.min(minPicos, picos);
        maxPicos = Math.max(maxPicos, picos);
    }

    public void add(Latencies other) {
        earlier().add(other.histogram());
        totalPicos += other.totalPicos;
        minPicos = Math.min(minPicos, other.minPicos);
        maxPicos = Math.max(maxPicos, other.maxPicos);
    }

    public long count() {
        return recentNanos.size() + (earlierNanos == null ? 0 : earlierNanos.getTotalCount());
    }

    public double meanMicros() {
        return count() == 0 ? 0 : Picos.toMicros(totalPicos / (double) count());
    }

    public double maxMicros() {
        return Picos.toMicros((double) maxPicos);
    }

    /** The value at a percentile from 0 to 100; never outside the range of the samples, as a bucket's edge can be. */
    public double percentileMicros(double percentile) {
        long picos = histogram().getValueAtPercentile(percentile) * Picos.PER_NANO;
        return Picos.toMicros((double) Math.min(maxPicos, Math.max(minPicos, picos)));
    }

    /** Whether there are enough samples to trust this percentile. */
    public boolean supports(double percentile) {
        return Math.rint((double) count() * (100 - percentile) * 1e4) >= SAMPLES_BEYOND * 1e6;
    }

    /** A copy of the histogram, in nanoseconds. */
    public Histogram histogram() {
        Histogram nanos = earlierNanos == null ? new Histogram(SIGNIFICANT_DIGITS) : earlierNanos.copy();
        recentNanos.forEach(nanos::recordValue);
        return nanos;
    }

    private Histogram earlier() {
        if (earlierNanos == null) {
            earlierNanos = new Histogram(SIGNIFICANT_DIGITS);
        }
        return earlierNanos;
    }
}
