package aicsim.study;

import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** The mean of independent samples, with its 95% confidence interval by Student's t. */
public record Interval(double mean, double low, double high) {
    private static final double UPPER_QUANTILE = 0.975;

    static Interval of(SummaryStatistics samples) {
        double t = new TDistribution(null, (double) samples.getN() - 1).inverseCumulativeProbability(UPPER_QUANTILE);
        double halfWidth = t * samples.getStandardDeviation() / Math.sqrt((double) samples.getN());
        return new Interval(samples.getMean(), samples.getMean() - halfWidth, samples.getMean() + halfWidth);
    }
}
