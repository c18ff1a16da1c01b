package aicsim.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import aicsim.core.stats.Latencies;
import aicsim.input.Names;
import aicsim.result.Measure;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import aicsim.scenario.Scenario;
import aicsim.scenario.StreamSpec;
import aicsim.serve.Metric;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;

/** Latencies in HdrHistogram's own formats. Recorded values are nanoseconds; printed ones are microseconds. */
final class HistogramFiles {
    private static final double NANOS_PER_MICRO = 1000;
    private static final String ALONE = "request_alone";

    private HistogramFiles() {}

    /** The names that {@link #byName} may give for a run of this scenario. */
    static Stream<String> possibleNames(Scenario scenario) {
        if (scenario.serve().isPresent()) {
            return Stream.of(Metric.values()).map(Names::of);
        }
        List<String> stems =
                FileStems.of(scenario.streams().stream().map(StreamSpec::name).toList());
        return stems.stream()
                .flatMap(stem -> Stream.concat(Stream.of(Measure.values()).map(Names::of), Stream.of(ALONE))
                        .map(measure -> stem + "." + measure));
    }

    /** Each histogram that has samples, under a name that is safe as a file's and as a log's tag, and is its own. */
    static Map<String, Latencies> byName(Result result) {
        Map<String, Latencies> named = new LinkedHashMap<>();
        Iterator<String> stems = FileStems.of(
                        result.streams().stream().map(StreamResult::name).toList())
                .iterator();
        for (StreamResult stream : result.streams()) {
            String name = stems.next();
            for (Measure measure : Measure.values()) {
                named.put(name + "." + Names.of(measure), stream.latency(measure));
            }
            if (stream.interference().isPresent()) {
                named.put(name + "." + ALONE, stream.interference().get().aloneLatency());
            }
        }
        result.serve()
                .ifPresent(served -> served.latencies().forEach((metric, found) -> named.put(Names.of(metric), found)));
        named.values().removeIf(latencies -> latencies.count() == 0);
        return named;
    }

    static String percentiles(Latencies latencies) {
        return printed(out -> latencies.histogram().outputPercentileDistribution(out, NANOS_PER_MICRO));
    }

    /** One tagged interval per histogram, each spanning the whole run. */
    static String log(Map<String, Latencies> histograms, double runUs) {
        return printed(out -> {
            HistogramLogWriter log = new HistogramLogWriter(out);
            log.outputLogFormatVersion();
            log.outputComment("Values are nanoseconds of simulated time; Interval_Max is in microseconds");
            log.outputLegend();
            histograms.forEach((name, latencies) -> {
                Histogram histogram = latencies.histogram();
                histogram.setTag(name);
                log.outputIntervalHistogram(0, runUs / 1e6, histogram, NANOS_PER_MICRO);
            });
        });
    }

    private static String printed(Consumer<PrintStream> print) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        print.accept(new PrintStream(bytes, true, UTF_8));
        return bytes.toString(UTF_8);
    }
}
