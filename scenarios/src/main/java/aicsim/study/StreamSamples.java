package aicsim.study;

import aicsim.core.stats.Latencies;
import aicsim.hardware.memory.Resource;
import aicsim.result.Measure;
import aicsim.result.StreamResult;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** One stream over several seeds. It keeps sums and merged histograms, not the results. */
final class StreamSamples {
    private final Map<Measure, Latencies> latencies = new EnumMap<>(Measure.class);
    private final Latencies aloneLatency = new Latencies();
    private final Figures figures = new Figures();
    private final Map<Resource, Double> addedUs = new EnumMap<>(Resource.class);
    private double beginUs;
    private double timeUs;
    private double aloneUs;
    private double queueUs;
    private double load;
    private int seeds;

    void add(StreamResult stream) {
        seeds++;
        beginUs += stream.beginUs();
        timeUs += stream.timeUs();
        queueUs += stream.queueUs();
        load += stream.load().orElse(0);
        stream.latencies().forEach((measure, found) -> latencies
                .computeIfAbsent(measure, unseen -> new Latencies())
                .add(found));

        figures.add("", stream.latency(Measure.REQUEST));
        stream.interference().ifPresent(interference -> {
            figures.add("slowdown", interference.slowdown());
            aloneUs += interference.aloneUs();
            aloneLatency.add(interference.aloneLatency());
            interference.addedUs().forEach((resource, added) -> addedUs.merge(resource, added, Double::sum));
        });
    }

    Map<String, Interval> intervals() {
        return figures.intervals();
    }

    /** The first seed's kernels and traffic, with the times and latencies of all seeds. */
    StreamResult merged(StreamResult first) {
        StreamResult merged = new StreamResult(
                first.spec(),
                beginUs / seeds,
                timeUs / seeds,
                latencies,
                queueUs / seeds,
                first.load().isPresent() ? OptionalDouble.of(load / seeds) : OptionalDouble.empty(),
                first.traffic(),
                first.kernels(),
                Optional.empty());
        Map<Resource, Double> meanAddedUs = new EnumMap<>(addedUs);
        meanAddedUs.replaceAll((resource, total) -> total / seeds);
        return first.interference().isPresent() ? merged.against(aloneUs / seeds, aloneLatency, meanAddedUs) : merged;
    }
}
