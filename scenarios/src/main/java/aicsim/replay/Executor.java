package aicsim.replay;

import aicsim.hardware.memory.Channel;
import java.util.function.Consumer;

/**
 * Decides how long steps take. One executor serves all streams of a run, because they meet in what it owns: the cores,
 * the contents of L2 and the links. It knows nothing of requests.
 */
interface Executor {
    /**
     * Takes on a step now, and returns at once.
     *
     * @param latencies is told of tiles and transfers while the step runs
     * @param onEnd is called once, from an event at the time when the step ends
     */
    void execute(Step step, LatencyRecorder latencies, Consumer<StepOutcome> onEnd);

    /** The stream will give no more steps. */
    default void streamEnded(int stream) {}

    /** How many events it has fired on clocks other than the run's. */
    default long eventsAside() {
        return 0;
    }

    /** The bytes that a stream's steps have moved over a channel so far; a transfer in flight counts in part. */
    double carried(int stream, Channel channel);
}
