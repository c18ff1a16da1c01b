package aicsim.result;

import aicsim.hardware.memory.Traffic;
import aicsim.scenario.Scenario;
import java.util.List;

/**
 * What a run found.
 *
 * @param timeUs the last completion of any stream
 * @param instructions transfers and compute instructions; not flags
 * @param timelines one for each window that was asked for, in that order
 */
public record Result(
        Scenario scenario,
        double timeUs,
        long instructions,
        long events,
        Traffic traffic,
        List<StreamResult> streams,
        List<Timeline> timelines) {

    /** The first kernel of the first stream, which is all that many scenarios have. */
    public KernelResult firstKernel() {
        return streams.get(0).kernels().get(0);
    }

    /** The timeline of a window that was asked for. */
    public Timeline timeline(Window window) {
        return timelines.stream()
                .filter(timeline -> timeline.window().equals(window))
                .findFirst()
                .orElseThrow();
    }

    public Result withStreams(List<StreamResult> changed) {
        return new Result(scenario, timeUs, instructions, events, traffic, changed, timelines);
    }
}
