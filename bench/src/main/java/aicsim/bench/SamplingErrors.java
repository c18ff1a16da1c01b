package aicsim.bench;

import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.Resource;
import aicsim.input.Names;
import aicsim.replay.Probes;
import aicsim.result.Interference;
import aicsim.result.Measure;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import aicsim.scenario.Fidelity;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import aicsim.study.Contention;
import aicsim.study.Parallel;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * How far a sampled study is from the detailed one, in its worst stream. Each error is a share of the detailed figure; that
 * of a cause of slowdown is a share of the mean latency.
 */
public record SamplingErrors(double mean, double p50, double p99, double cause, double traffic, double simulatedShare) {
    private static final int REQUESTS = 2000;

    static SamplingErrors between(Result detailed, Result sampled) {
        return new SamplingErrors(
                worst(detailed, sampled, stream -> stream.latency(Measure.REQUEST)
                        .meanMicros()),
                worst(detailed, sampled, stream -> stream.latency(Measure.REQUEST)
                        .percentileMicros(50)),
                worst(detailed, sampled, stream -> stream.latency(Measure.REQUEST)
                        .percentileMicros(99)),
                worstCause(detailed, sampled),
                worst(detailed, sampled, stream -> Arrays.stream(Channel.values())
                        .mapToLong(stream.traffic()::bytes)
                        .sum()),
                sampled.sampling().orElseThrow().simulatedShare());
    }

    static SamplingErrors ofRandomStudy(long seed) {
        return between(
                Contention.study(RandomStudy.of(seed, REQUESTS, Fidelity.DETAILED), Probes.NONE),
                Contention.study(RandomStudy.of(seed, REQUESTS, Fidelity.SAMPLED), Probes.NONE));
    }

    /** Takes a scenario file, or the first and the last seed of random studies. */
    public static void main(String[] arguments) {
        if (arguments.length == 1) {
            compare(Path.of(arguments[0]));
        } else {
            distribution(Long.parseLong(arguments[0]), Long.parseLong(arguments[1]));
        }
    }

    private static void compare(Path file) {
        Result sampled = timed(file, Fidelity.SAMPLED);
        System.out.println(sampled.sampling().orElseThrow());
        System.out.println(between(timed(file, Fidelity.DETAILED), sampled));
    }

    private static Result timed(Path file, Fidelity fidelity) {
        Overrides overrides = Overrides.parse(List.of("fidelity=" + Names.of(fidelity)));
        Scenario scenario = new ScenarioReader(overrides, Double.POSITIVE_INFINITY).read(file);
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long start = threads.getCurrentThreadCpuTime();
        Result result = Contention.study(scenario, Probes.NONE);
        System.out.printf(
                Locale.ROOT,
                "%s: %.2f s of this thread%n",
                Names.of(fidelity),
                (double) (threads.getCurrentThreadCpuTime() - start) / 1e9);
        return result;
    }

    private static void distribution(long first, long last) {
        List<SamplingErrors> all = Parallel.onAllProcessors()
                .map(LongStream.rangeClosed(first, last).boxed().toList(), SamplingErrors::ofRandomStudy);
        System.out.printf(Locale.ROOT, "%-16s %7s %7s %7s %7s  seed%n", "percent", "median", "p90", "p99", "worst");
        print("mean", all, SamplingErrors::mean, first);
        print("p50", all, SamplingErrors::p50, first);
        print("p99", all, SamplingErrors::p99, first);
        print("cause", all, SamplingErrors::cause, first);
        print("traffic", all, SamplingErrors::traffic, first);
        print("simulated_share", all, SamplingErrors::simulatedShare, first);
    }

    private static void print(
            String name, List<SamplingErrors> all, ToDoubleFunction<SamplingErrors> figure, long first) {
        double[] percents =
                all.stream().mapToDouble(figure).map(share -> 100 * share).toArray();
        System.out.printf(
                Locale.ROOT,
                "%-16s %7.2f %7.2f %7.2f %7.2f  %d%n",
                name,
                StatUtils.percentile(percents, 50),
                StatUtils.percentile(percents, 90),
                StatUtils.percentile(percents, 99),
                StatUtils.max(percents),
                first + all.indexOf(Collections.max(all, Comparator.comparingDouble(figure))));
    }

    private static double worst(Result detailed, Result sampled, ToDoubleFunction<StreamResult> figure) {
        return IntStream.range(0, detailed.streams().size())
                .mapToDouble(i -> Math.abs(figure.applyAsDouble(
                                        sampled.streams().get(i))
                                / figure.applyAsDouble(detailed.streams().get(i))
                        - 1))
                .max()
                .orElseThrow();
    }

    private static double worstCause(Result detailed, Result sampled) {
        double worst = 0;
        for (int i = 0; i < detailed.streams().size(); i++) {
            StreamResult stream = detailed.streams().get(i);
            Map<Resource, Double> found = causes(sampled.streams().get(i));
            for (Map.Entry<Resource, Double> cause : causes(stream).entrySet()) {
                double errorUs = Math.abs(found.getOrDefault(cause.getKey(), 0.0) - cause.getValue());
                worst = Math.max(
                        worst, errorUs / stream.latency(Measure.REQUEST).meanMicros());
            }
        }
        return worst;
    }

    private static Map<Resource, Double> causes(StreamResult stream) {
        return stream.interference().map(Interference::addedUs).orElse(Map.of());
    }
}
