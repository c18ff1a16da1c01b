package aicsim.replay;

import aicsim.result.Measure;

/**
 * Takes latencies one by one. Those of tiles and transfers come this way and not in a {@link StepOutcome}: a list of
 * them would grow with the kernel's shape, and a histogram for each step would cost more than a small kernel does.
 */
@FunctionalInterface
interface LatencyRecorder {
    void record(Measure measure, long picos);
}
