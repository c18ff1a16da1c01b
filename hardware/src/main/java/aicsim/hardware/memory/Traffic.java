package aicsim.hardware.memory;

import aicsim.core.Picos;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.chip.L2Sharing;
import aicsim.hardware.chip.Limit;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;

/** The bytes that some transfers moved, and what held them back. Only real bytes count, never costs given in bytes. */
public final class Traffic {
    /** An immutable copy of the counts. */
    public static final class Snapshot {
        private final long[] bytes;
        private final long[] limitedPicos;
        private final long missedBytes;

        /** What {@link #limitedPicos} is still to be multiplied by, which spares each projected step a copy. */
        private final double stretch;

        private Snapshot(long[] bytes, long[] limitedPicos, long missedBytes, double stretch) {
            this.bytes = bytes;
            this.limitedPicos = limitedPicos;
            this.missedBytes = missedBytes;
            this.stretch = stretch;
        }

        public long bytes(Channel channel) {
            return bytes[channel.ordinal()];
        }

        /** Of transfers that move {@code size} times as much, and take {@code length} times as long. */
        public Snapshot scaled(double size, double length) {
            long[] products = new long[bytes.length];
            Arrays.setAll(products, i -> Math.round(size * (double) bytes[i]));
            return new Snapshot(products, limitedPicos, Math.round(size * (double) missedBytes), stretch * length);
        }

        /** These bytes, held back for as long as the other's were. */
        public Snapshot withLimitsOf(Snapshot other) {
            return new Snapshot(bytes, other.limitedPicos, missedBytes, other.stretch);
        }

        private long limitedPicos(int index) {
            long picos = limitedPicos[index];
            return picos == 0 || stretch == 1 ? picos : Math.round(stretch * (double) picos);
        }
    }

    private static final int LIMITS = Limit.OF_TRANSFERS.size();

    private final long[] bytes = new long[Channel.values().length];
    private final long[] limitedPicos;
    private long missedBytes;

    public Traffic(int pipes) {
        limitedPicos = new long[pipes * LIMITS];
    }

    public long bytes(Channel channel) {
        return bytes[channel.ordinal()];
    }

    /** The share of the bytes read by cores that they did not fetch from HBM themselves. */
    public double hitRate() {
        long read = bytes(Channel.L2_READ);
        return read == 0 ? 0 : Math.max(0, 1 - (double) missedBytes / (double) read);
    }

    /** For how long, summed over the transfers of a pipe, this set their rate. Their latencies may overlap. */
    public long limitedPicos(int pipe, Limit limit) {
        return limitedPicos[pipe * LIMITS + limit.ordinal()];
    }

    /**
     * For some limits, the time that these bytes would take if nothing else held them back, and their rows cost nothing.
     *
     * @param loaders how many engines of those AI Cores load
     */
    public Map<Limit, Double> leastPicos(Chip chip, int cores, long loaders) {
        Map<Limit, Double> seconds = new EnumMap<>(Limit.class);
        double written = (double) bytes(Channel.HBM_WRITE) / chip.get(Constant.HBM_WRITE_EFFICIENCY);
        seconds.put(Limit.HBM, ((double) bytes(Channel.HBM_READ) + written) / MemorySystem.hbmBandwidth(chip));
        if (loaders > 0) {
            double port =
                    chip.l2Sharing() == L2Sharing.SLICED ? chip.l2BandwidthPerCore() * cores : chip.get(Figure.BW_L2);
            seconds.put(Limit.L2_READ, (double) bytes(Channel.L2_READ) / port / chip.get(Constant.L2_READ_EFFICIENCY));
            seconds.put(
                    Limit.L2_WRITE, (double) bytes(Channel.L2_WRITE) / port / chip.get(Constant.L2_WRITE_EFFICIENCY));
            // A miss that another engine asks for too comes faster, and is a hit for that one.
            long unshared = Math.min(missedBytes, 2 * missedBytes - bytes(Channel.L2_READ));
            seconds.put(Limit.CORE_MISS, (double) unshared / (double) loaders / chip.get(Constant.BW_CORE_MISS));
        }
        seconds.replaceAll((limit, least) -> least * Picos.PER_SECOND);
        return seconds;
    }

    /** The counts as they are now. */
    public Snapshot snapshot() {
        return new Snapshot(bytes.clone(), limitedPicos.clone(), missedBytes, 1);
    }

    /** What has been counted since an earlier snapshot. */
    public Snapshot since(Snapshot earlier) {
        long[] moved = new long[bytes.length];
        long[] limited = new long[limitedPicos.length];
        Arrays.setAll(moved, i -> bytes[i] - earlier.bytes[i]);
        Arrays.setAll(limited, i -> limitedPicos[i] - earlier.limitedPicos(i));
        return new Snapshot(moved, limited, missedBytes - earlier.missedBytes, 1);
    }

    public void add(Snapshot other) {
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] += other.bytes[i];
        }
        for (int i = 0; i < limitedPicos.length; i++) {
            limitedPicos[i] += other.limitedPicos(i);
        }
        missedBytes += other.missedBytes;
    }

    void count(Channel channel, long moved) {
        bytes[channel.ordinal()] += moved;
    }

    void countMiss(long missed) {
        missedBytes += missed;
    }

    void countLimit(int pipe, int limit, long picos) {
        limitedPicos[pipe * LIMITS + limit] += picos;
    }
}
