package aicsim.replay;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Picos;
import aicsim.core.Simulator;
import aicsim.hardware.memory.Channel;
import aicsim.result.Timeline;
import aicsim.result.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Asks the executor for the streams' traffic at even intervals. The length of the run is not known beforehand, so
 * whenever the bins are full they are merged in pairs and the interval doubles.
 */
final class TrafficSampler {
    private static final long FIRST_INTERVAL = Picos.PER_NANO;
    private static final List<Channel> CHANNELS = List.of(Channel.values());

    private final Simulator simulator;
    private final Executor executor;
    private final int streams;
    private final Window window;
    private final Event due = new Event(Phase.OBSERVE, 0, this::sample);
    private List<double[][]> totals = new ArrayList<>();
    private long interval = FIRST_INTERVAL;
    private long samples;

    TrafficSampler(Simulator simulator, Executor executor, int streams, Window window) {
        this.simulator = simulator;
        this.executor = executor;
        this.streams = streams;
        this.window = window;
        simulator.schedule(due, window.fromPicos());
    }

    /** Closes the last bin at the end of the run. */
    void stop() {
        if (due.isPending() && !totals.isEmpty()) {
            totals.add(read());
        }
        simulator.cancel(due);
    }

    long eventsFired() {
        return samples;
    }

    Timeline timeline(long runEndPicos) {
        return new Timeline(window, interval, Math.min(runEndPicos, window.toPicos()), totals);
    }

    private void sample() {
        samples++;
        totals.add(read());
        if (simulator.now() == window.toPicos()) {
            return;
        }
        if (totals.size() > window.maxBins()) {
            List<double[][]> all = totals;
            totals = IntStream.rangeClosed(0, all.size() / 2)
                    .mapToObj(i -> all.get(2 * i))
                    .collect(Collectors.toList());
            interval *= 2;
        }
        simulator.schedule(due, Math.min(window.toPicos(), simulator.now() + interval));
    }

    private double[][] read() {
        double[][] bytes = new double[streams][CHANNELS.size()];
        for (int stream = 0; stream < streams; stream++) {
            for (Channel channel : CHANNELS) {
                bytes[stream][channel.ordinal()] = executor.carried(stream, channel);
            }
        }
        return bytes;
    }
}
