package aicsim.result;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Traffic;
import aicsim.input.Names;
import aicsim.scenario.Arrivals;
import aicsim.scenario.Scenario;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a run found.
 *
 * @param timeUs the last completion of any stream
 * @param instructions transfers and compute instructions; not flags
 * @param timelines one for each window that was asked for, in that order
 * @param sampling only if the scenario asks for it
 * @param serve if the scenario serves a model; there are then no streams and no timelines
 * @param path only if it was asked for
 */
public record Result(
        Scenario scenario,
        double timeUs,
        long instructions,
        long events,
        Traffic traffic,
        List<StreamResult> streams,
        List<Timeline> timelines,
        Optional<Sampling> sampling,
        Optional<ServeResult> serve,
        Optional<CriticalPath> path) {

    /** The first kernel of the first stream, which is all that many scenarios have. */
    public KernelResult firstKernel() {
        return streams.get(0).kernels().get(0);
    }

    /** Of all streams, in the scenario's order. */
    public List<KernelResult> kernels() {
        return streams.stream().flatMap(stream -> stream.kernels().stream()).toList();
    }

    /**
     * The kernels' ranges added up, as if all erred the same way. There is none if a kernel has none, or if the time is
     * more than their sum: it may hold waits for arrivals, and how streams slow each other is not part of any range.
     */
    public Optional<TimeRange> range() {
        boolean isSumOfKernels = streams.size() == 1
                && streams.get(0).spec().arrivals() instanceof Arrivals.ClosedLoop loop
                && loop.thinkPicos() == 0;
        double requestUs = kernels().stream().map(KernelResult::timeUs).reduce(0.0, Double::sum);
        return TimeRange.sum(kernels().stream().map(KernelResult::range))
                .filter(request -> isSumOfKernels)
                .map(request -> request.times(timeUs / requestUs));
    }

    public double simulatedShare() {
        return sampling.map(Sampling::simulatedShare).orElse(1.0);
    }

    /** The bound under which the kernels spend the most time; of a served model, what its requests do. */
    public String bound() {
        if (serve.isPresent()) {
            return serve.get().mostSpentOn().map(Names::of).orElse("rejected");
        }
        Map<String, Double> totalUs = new LinkedHashMap<>();
        kernels().forEach(kernel -> totalUs.merge(kernel.bottleneck().bound(), kernel.totalUs(), Double::sum));
        return Collections.max(totalUs.entrySet(), Map.Entry.comparingByValue()).getKey();
    }

    /** Summed over one execution of each kernel. */
    public double busyUs(PipeKind pipe) {
        return kernels().stream().map(kernel -> kernel.pipe(pipe).busyUs()).reduce(0.0, Double::sum);
    }

    /** The useful Cube work of all requests, over the run's time. */
    public double tflops() {
        double flops = 0;
        for (StreamResult stream : streams) {
            for (KernelResult kernel : stream.kernels()) {
                flops += kernel.cubeFlops() * stream.spec().arrivals().count();
            }
        }
        return flops / timeUs / 1e6;
    }

    /** The timeline of a window that was asked for. */
    public Timeline timeline(Window window) {
        return timelines.stream()
                .filter(timeline -> timeline.window().equals(window))
                .findFirst()
                .orElseThrow();
    }

    public Result withServe(ServeResult changed) {
        return new Result(
                scenario,
                timeUs,
                instructions,
                events,
                traffic,
                streams,
                timelines,
                sampling,
                Optional.of(changed),
                path);
    }

    public Result withStreams(List<StreamResult> changed) {
        return new Result(scenario, timeUs, instructions, events, traffic, changed, timelines, sampling, serve, path);
    }
}
