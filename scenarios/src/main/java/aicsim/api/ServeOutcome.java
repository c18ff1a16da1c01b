package aicsim.api;

import aicsim.result.ServeResult;
import aicsim.serve.Metric;
import org.HdrHistogram.Histogram;

/** What a served model did. The histograms are in nanoseconds, and are the caller's to keep. */
public final class ServeOutcome {
    private final ServeResult served;

    ServeOutcome(ServeResult served) {
        this.served = served;
    }

    /** Requests that got all their tokens. */
    public long completed() {
        return served.completed();
    }

    /** Requests that can never fit. */
    public long rejected() {
        return served.rejected().size();
    }

    /** Of the completed requests. */
    public long inputTokens() {
        return served.inputTokens();
    }

    /** Of the completed requests. */
    public long outputTokens() {
        return served.outputTokens();
    }

    public double outputTokensPerSecond() {
        return served.perSecond(served.outputTokens());
    }

    /** Of the requests that meet the SLO; of all that complete, if there is none. */
    public double goodputPerSecond() {
        return served.perSecond(served.good());
    }

    public long preemptions() {
        return served.preemptions();
    }

    /** Requests arrive faster than they are served, so latencies grow with their count. */
    public boolean isOverloaded() {
        return served.isOverloaded();
    }

    /** From sending a request to its first token. */
    public Histogram ttftNanos() {
        return served.latency(Metric.TTFT).histogram();
    }

    /** The rest of a request's time, for each further token. */
    public Histogram tpotNanos() {
        return served.latency(Metric.TPOT).histogram();
    }

    /** From each token to the next, over all requests. */
    public Histogram itlNanos() {
        return served.latency(Metric.ITL).histogram();
    }

    /** From sending a request to its last token. */
    public Histogram e2eNanos() {
        return served.latency(Metric.E2E).histogram();
    }
}
