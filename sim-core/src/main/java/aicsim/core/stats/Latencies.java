package aicsim.core.stats;

import aicsim.core.Picos;
import org.HdrHistogram.Histogram;

/**
 * A distribution of durations: an HdrHistogram of nanoseconds to three significant digits, with the exact mean and
 * maximum beside it. Its size does not depend on the number of samples.
 */
public final class Latencies {
    /** A percentile says little unless this many samples lie beyond it. */
    public static final int SAMPLES_BEYOND = 10;

    private final Histogram nanos = new Histogram(3);
    private double totalPicos;
    private long minPicos = Long.MAX_VALUE;
    private long maxPicos;

    public void record(long picos) {
        nanos.recordValue((picos + Picos.PER_NANO / 2) / Picos.PER_NANO);
        totalPicos += (double) picos;
        minPicos = Math.min(minPicos, picos);
        maxPicos = Math.max(maxPicos, picos);
    }

    public void add(Latencies other) {
        nanos.add(other.nanos);
        totalPicos += other.totalPicos;
        minPicos = Math.min(minPicos, other.minPicos);
        maxPicos = Math.max(maxPicos, other.maxPicos);
    }

    public long count() {
        return nanos.getTotalCount();
    }

    public double meanMicros() {
        return count() == 0 ? 0 : Picos.toMicros(totalPicos / (double) count());
    }

    public double maxMicros() {
        return Picos.toMicros((double) maxPicos);
    }

    /** The value at a percentile from 0 to 100; never outside the range of the samples, as a bucket's edge can be. */
    public double percentileMicros(double percentile) {
        long picos = nanos.getValueAtPercentile(percentile) * Picos.PER_NANO;
        return Picos.toMicros((double) Math.min(maxPicos, Math.max(minPicos, picos)));
    }

    /** Whether there are enough samples to trust this percentile. */
    public boolean supports(double percentile) {
        return Math.rint((double) count() * (100 - percentile) * 1e4) >= SAMPLES_BEYOND * 1e6;
    }

    /** A copy of the histogram, in nanoseconds. */
    public Histogram histogram() {
        return nanos.copy();
    }
}
