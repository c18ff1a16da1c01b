package aicsim.sweep;

import aicsim.core.stats.Latencies;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Channel;
import aicsim.input.Names;
import aicsim.replay.Replay;
import aicsim.result.Decimals;
import aicsim.result.KernelResult;
import aicsim.result.Measure;
import aicsim.result.Percentile;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import aicsim.scenario.Scenario;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The columns that a sweep adds. Figures of kernels are summed over one execution of each. */
final class ResultColumns {
    /** Without columns for streams. */
    static final ResultColumns PLAIN = new ResultColumns(List.of());

    /** A replay and, with several streams, the one in which they share nothing. */
    private record Runs(Result shared, Result alone) {
        List<KernelResult> kernels() {
            return shared.streams().stream()
                    .flatMap(stream -> stream.kernels().stream())
                    .toList();
        }

        double sum(ToDoubleFunction<KernelResult> figure) {
            return kernels().stream().map(figure::applyAsDouble).reduce(0.0, Double::sum);
        }
    }

    private final Map<String, Function<Runs, String>> columns = new LinkedHashMap<>();

    /** With columns of their own for these streams: all of the scenario's, in order, or none. */
    ResultColumns(List<String> streams) {
        number("time_us", runs -> runs.shared().timeUs());
        columns.put("analytic_us", ResultColumns::analytic);
        columns.put("bound", ResultColumns::bound);
        for (PipeKind pipe : PipeKind.ALL) {
            number(
                    Names.of(pipe) + "_us",
                    runs -> runs.sum(kernel -> kernel.pipe(pipe).busyUs()));
        }
        number("tflops", runs -> tflops(runs.shared()));
        for (Channel channel : List.of(Channel.HBM_READ, Channel.HBM_WRITE)) {
            number(Names.of(channel) + "_bytes", runs ->
                    (double) runs.shared().traffic().bytes(channel));
        }
        number("l2_hit_rate", runs -> runs.shared().traffic().hitRate());
        for (int i = 0; i < streams.size(); i++) {
            addStream(streams.get(i) + ".", i, streams.size() > 1);
        }
    }

    /** The last is {@code error}, which {@link Checkpoint} relies on. */
    List<String> names() {
        return Stream.concat(columns.keySet().stream(), Stream.of("error")).toList();
    }

    List<String> simulate(Scenario scenario) {
        Result shared = Replay.run(scenario);
        Runs runs =
                new Runs(shared, scenario.streams().size() > 1 ? Replay.runSharingOnly(scenario, Set.of()) : shared);
        return Stream.concat(columns.values().stream().map(column -> column.apply(runs)), Stream.of(""))
                .toList();
    }

    List<String> failed(String reason) {
        return Stream.concat(Collections.nCopies(columns.size(), "").stream(), Stream.of(reason))
                .toList();
    }

    private void addStream(String prefix, int index, boolean hasNeighbours) {
        Function<Result, StreamResult> stream = result -> result.streams().get(index);
        Function<Result, Latencies> latency = stream.andThen(own -> own.latency(Measure.REQUEST));
        number(prefix + "time_us", runs -> stream.apply(runs.shared()).timeUs());
        for (Percentile percentile : List.of(Percentile.P50, Percentile.P99)) {
            number(prefix + Names.of(percentile) + "_us", runs -> percentile.of(latency.apply(runs.shared())));
        }
        columns.put(prefix + "load", runs -> {
            OptionalDouble load = stream.apply(runs.shared()).load();
            return load.isPresent() ? Decimals.plain(load.getAsDouble()) : "";
        });
        if (hasNeighbours) {
            number(prefix + "alone_us", runs -> stream.apply(runs.alone()).timeUs());
            number(
                    prefix + "slowdown",
                    runs -> latency.apply(runs.shared()).meanMicros()
                            / latency.apply(runs.alone()).meanMicros());
        }
    }

    private void number(String name, ToDoubleFunction<Runs> figure) {
        columns.put(name, runs -> {
            double value = figure.applyAsDouble(runs);
            return Double.isFinite(value) ? Decimals.plain(value) : "";
        });
    }

    private static String analytic(Runs runs) {
        return runs.kernels().stream().allMatch(kernel -> kernel.analytic().isPresent())
                ? Decimals.plain(
                        runs.sum(kernel -> kernel.analytic().orElseThrow().micros()))
                : "";
    }

    /** The bound under which the kernels spend the most time. */
    private static String bound(Runs runs) {
        Map<String, Double> timeUs = new LinkedHashMap<>();
        for (KernelResult kernel : runs.kernels()) {
            timeUs.merge(kernel.bottleneck().bound(), kernel.timeUs() * (double) kernel.executions(), Double::sum);
        }
        return Collections.max(timeUs.entrySet(), Map.Entry.comparingByValue()).getKey();
    }

    private static double tflops(Result result) {
        double flops = 0;
        for (StreamResult stream : result.streams()) {
            for (KernelResult kernel : stream.kernels()) {
                flops += kernel.cubeFlops() * stream.spec().arrivals().count();
            }
        }
        return flops / result.timeUs() / 1e6;
    }
}
