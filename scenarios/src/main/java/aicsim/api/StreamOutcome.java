package aicsim.api;

import aicsim.result.Measure;
import aicsim.result.StreamResult;
import java.util.List;
import org.HdrHistogram.Histogram;

/** One stream of a run. */
public final class StreamOutcome {
    private final StreamResult stream;

    StreamOutcome(StreamResult stream) {
        this.stream = stream;
    }

    public String name() {
        return stream.name();
    }

    /** Its last completion. */
    public double timeUs() {
        return stream.timeUs();
    }

    /** Mean request latency beside the other streams, over that alone; 1 if there are no others. */
    public double slowdown() {
        return stream.slowdown();
    }

    /** The latency of its requests, queueing included, in nanoseconds. The histogram is the caller's to keep. */
    public Histogram latencyNanos() {
        return stream.latency(Measure.REQUEST).histogram();
    }

    /** In the order of the scenario. */
    public List<KernelOutcome> kernels() {
        return stream.kernels().stream().map(KernelOutcome::new).toList();
    }
}
