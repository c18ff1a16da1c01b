package aicsim.cli.json;

import aicsim.core.stats.Latencies;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.Traffic;
import aicsim.input.Names;
import aicsim.result.KernelResult;
import aicsim.result.Measure;
import aicsim.result.Percentile;
import aicsim.result.PipeTimes;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import aicsim.result.Timeline;
import aicsim.result.Verdict;
import aicsim.scenario.Scenario;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The result of a run. docs/results.md defines every field. */
public final class ResultJson {
    private ResultJson() {}

    public static Map<String, Object> of(Result result) {
        Scenario scenario = result.scenario();
        Map<String, Object> json = Json.document();
        json.put("timing", scenario.timing());
        json.put("seed", scenario.seed());
        json.put("time_us", result.timeUs());
        json.put("instructions", result.instructions());
        json.put("events", result.events());
        json.put("traffic", traffic(result.traffic(), 1));
        json.put("streams", result.streams().stream().map(ResultJson::stream).toList());
        result.timelines().stream()
                .findFirst()
                .ifPresent(timeline -> json.put("link_utilisation", links(timeline, scenario.chip())));
        json.put("chip", ChipJson.of(scenario.chip()));
        json.put("scenario", scenario.toPlain());
        return json;
    }

    private static Map<String, Object> stream(StreamResult stream) {
        Map<String, Object> json = Json.object();
        json.put("name", stream.name());
        json.put("time_us", stream.timeUs());
        stream.interference().ifPresent(interference -> {
            json.put("alone_us", interference.aloneUs());
            json.put("slowdown", interference.slowdown());
            json.put("added_us", interference.addedUs());
            json.put("alone_latency_us", latency(interference.aloneLatency()));
        });
        json.put("queue_us", stream.queueUs());
        stream.load().ifPresent(load -> json.put("load", load));
        json.put("overloaded", stream.isOverloaded());
        for (Measure measure : Measure.values()) {
            json.put(latencyKey(measure), latency(stream.latency(measure)));
        }
        json.put("traffic", traffic(stream.traffic(), 1));
        json.put("kernels", stream.kernels().stream().map(ResultJson::kernel).toList());
        return json;
    }

    static String latencyKey(Measure measure) {
        return measure == Measure.REQUEST ? "latency_us" : Names.of(measure) + "_latency_us";
    }

    public static Map<String, Object> latency(Latencies latencies) {
        Map<String, Object> json = Json.object();
        json.put("count", latencies.count());
        json.put("mean", latencies.meanMicros());
        Percentile.ALL.forEach(percentile -> json.put(Names.of(percentile), percentile.of(latencies)));
        json.put("max", latencies.maxMicros());
        json.put(
                "too_few_samples",
                Percentile.ALL.stream()
                        .filter(percentile -> !percentile.isSupportedBy(latencies))
                        .toList());
        return json;
    }

    private static Map<String, Object> kernel(KernelResult kernel) {
        Map<String, Object> json = Json.object();
        json.put("name", kernel.name());
        json.put("op", kernel.spec().op());
        json.put("time_us", kernel.timeUs());
        json.put("launch_us", kernel.launchUs());
        json.put("core_wait_us", kernel.coreWaitUs());
        json.put("cores", kernel.spec().largest().cores());
        json.put("tflops", kernel.tflops());
        json.put("share_of_peak", kernel.shareOfPeak());
        if (!kernel.spec().isDrawn()) {
            kernel.spec().largest().bandwidths(kernel.timeUs()).forEach((name, rate) -> json.put("bw_" + name, rate));
        }
        json.put("bound", kernel.bottleneck().bound());
        json.put("verdict", Verdict.of(kernel));
        kernel.analytic().ifPresent(estimate -> {
            json.put("analytic_us", estimate.micros());
            json.put(
                    "analytic",
                    new TreeMap<>(
                            Map.of("terms", estimate.terms(), "branch", estimate.branch(), "bound", estimate.bound())));
        });
        json.put("tiling", kernel.description().tiling());
        json.put("reason", kernel.description().reason());
        json.put("traffic", traffic(kernel.traffic(), kernel.executions()));
        Map<String, Object> pipes = Json.object();
        kernel.pipes().forEach((pipe, times) -> pipes.put(Names.of(pipe), pipe(times)));
        json.put("pipes", pipes);
        return json;
    }

    public static Map<String, Object> pipe(PipeTimes times) {
        Map<String, Object> json = Json.object();
        json.put("busy_us", times.busyUs());
        json.put("wait_us", times.waitUs());
        json.put("idle_us", times.idleUs());
        return json;
    }

    private static Map<String, Object> traffic(Traffic traffic, long executions) {
        Map<String, Object> json = Json.object();
        for (Channel channel : Channel.values()) {
            json.put(Names.of(channel) + "_bytes", Math.round((double) traffic.bytes(channel) / (double) executions));
        }
        json.put("l2_hit_rate", traffic.hitRate());
        return json;
    }

    private static Map<String, Object> links(Timeline timeline, Chip chip) {
        Map<String, Object> json = Json.object();
        json.put("bin_us", timeline.binUs());
        for (Channel channel : Channel.values()) {
            json.put(
                    Names.of(channel),
                    IntStream.range(0, timeline.bins())
                            .mapToObj(bin ->
                                    Math.rint(1e4 * timeline.bytesPerSecond(channel, bin) / channel.capacity(chip))
                                            / 1e4)
                            .toList());
        }
        return json;
    }
}
