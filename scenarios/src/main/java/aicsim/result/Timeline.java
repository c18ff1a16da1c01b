package aicsim.result;

import aicsim.core.Picos;
import aicsim.hardware.memory.Channel;
import java.util.List;

/** The bytes that each stream moved over each channel, in bins of equal length; the last may be shorter. */
public final class Timeline {
    private final Window window;
    private final long binPicos;
    private final long endPicos;

    /** Bytes so far at each edge between bins, by stream and then by channel. */
    private final List<double[][]> totals;

    public Timeline(Window window, long binPicos, long endPicos, List<double[][]> totals) {
        this.window = window;
        this.binPicos = binPicos;
        this.endPicos = endPicos;
        this.totals = totals;
    }

    public Window window() {
        return window;
    }

    public int bins() {
        return Math.max(0, totals.size() - 1);
    }

    public double binUs() {
        return Picos.toMicros((double) binPicos);
    }

    /** When a bin starts; for {@link #bins}, when the last ends. */
    public long edgePicos(int bin) {
        return Math.min(endPicos, window.fromPicos() + bin * binPicos);
    }

    public double bytesPerSecond(int stream, Channel channel, int bin) {
        double bytes = totals.get(bin + 1)[stream][channel.ordinal()] - totals.get(bin)[stream][channel.ordinal()];
        return Math.max(0, bytes) * Picos.PER_SECOND / (double) (edgePicos(bin + 1) - edgePicos(bin));
    }

    /** Of all streams together. */
    public double bytesPerSecond(Channel channel, int bin) {
        double rate = 0;
        for (int stream = 0; stream < totals.get(bin).length; stream++) {
            rate += bytesPerSecond(stream, channel, bin);
        }
        return rate;
    }
}
