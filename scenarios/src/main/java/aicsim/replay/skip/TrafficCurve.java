package aicsim.replay.skip;

import aicsim.hardware.memory.Channel;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** The bytes that a kernel had moved by some instants of the run. Between two of them, it moves bytes evenly. */
public final class TrafficCurve {
    private final NavigableMap<Long, double[]> points = new TreeMap<>();

    TrafficCurve() {}

    /** Adds the latest point. A correction may put it below earlier ones, which are then lowered, so the curve never falls. */
    void add(long time, ToDoubleFunction<Channel> bytes) {
        double[] point = new double[Channel.values().length];
        for (Channel channel : Channel.values()) {
            point[channel.ordinal()] = bytes.applyAsDouble(channel);
        }
        for (double[] earlier : points.descendingMap().values()) {
            boolean lowered = false;
            for (int i = 0; i < point.length; i++) {
                lowered |= earlier[i] > point[i];
                earlier[i] = Math.min(earlier[i], point[i]);
            }
            if (!lowered) {
                break;
            }
        }
        points.put(time, point);
    }

    public double carried(long time, Channel channel) {
        Map.Entry<Long, double[]> before = points.floorEntry(time);
        Map.Entry<Long, double[]> after = points.higherEntry(time);
        if (before == null) {
            return 0;
        }
        double bytes = before.getValue()[channel.ordinal()];
        if (after == null) {
            return bytes;
        }
        double share = (double) (time - before.getKey()) / (double) (after.getKey() - before.getKey());
        return bytes + share * (after.getValue()[channel.ordinal()] - bytes);
    }
}
