package aicsim.result;

import static java.util.Objects.requireNonNull;

import aicsim.core.stats.Latencies;
import aicsim.hardware.memory.Resource;
import aicsim.hardware.memory.Traffic;
import aicsim.scenario.StreamSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One stream of a run.
 *
 * @param beginUs when it took up its first request
 * @param timeUs its last completion
 * @param queueUs the mean time from a request's arrival until the stream took it up
 * @param load mean service time over the mean time between arrivals; only where arrivals do not wait for the stream
 * @param traffic of all its requests, warm-up included
 * @param interference only with several streams
 */
public record StreamResult(
        StreamSpec spec,
        double beginUs,
        double timeUs,
        Map<Measure, Latencies> latencies,
        double queueUs,
        OptionalDouble load,
        Traffic traffic,
        List<KernelResult> kernels,
        Optional<Interference> interference) {

    public String name() {
        return spec.name();
    }

    public Latencies latency(Measure measure) {
        return requireNonNull(latencies.get(measure));
    }

    /** Of its requests. */
    public double meanLatencyUs() {
        return latency(Measure.REQUEST).meanMicros();
    }

    /** That over what it is alone; 1 if there are no other streams, or they were not studied. */
    public double slowdown() {
        return interference.map(Interference::slowdown).orElse(1.0);
    }

    /** Requests come faster than they are served, so latency grows with their count and has no steady value. */
    public boolean isOverloaded() {
        return load.orElse(0) > 1;
    }

    /** This stream, compared with how it runs alone. The parameters are those of {@link Interference}. */
    public StreamResult against(double aloneUs, Latencies aloneLatency, Map<Resource, Double> addedUs) {
        double slowdown = meanLatencyUs() / aloneLatency.meanMicros();
        Interference found = new Interference(aloneUs, aloneLatency, slowdown, addedUs);
        return new StreamResult(spec, beginUs, timeUs, latencies, queueUs, load, traffic, kernels, Optional.of(found));
    }
}
