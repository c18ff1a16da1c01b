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

        private Snapshot(long[] bytes, long[] limitedPicos, long missedBytes) {
            this.bytes = bytes;
            this.limitedPicos = limitedPicos;
            this.missedBytes = missedBytes;
        }

        public long bytes(Channel channel) {
            return bytes[channel.ordinal()];
        }

        /** Of transfers that move {@code size} times as much, and take {@code stretch} times as long. */
        public Snapshot scaled(double size, double stretch) {
            return new Snapshot(
                    times(size, bytes), times(stretch, limitedPicos), Math.round(size * (double) missedBytes));
        }

        /** These bytes, held back for as long as the other's were. */
        public Snapshot withLimitsOf(Snapshot other) {
            return new Snapshot(bytes, other.limitedPicos, missedBytes);
        }

        private static long[] times(double factor, long[] counts) {
            long[] products = new long[counts.length];
            Arrays.setAll(products, i -> Math.round(factor * (double) counts[i]));
            return products;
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
        return new Snapshot(bytes.clone(), limitedPicos.clone(), missedBytes);
    }

    /** What has been counted since an earlier snapshot. */
    public Snapshot since(Snapshot earlier) {
        return new Snapshot(
                less(bytes, earlier.bytes),
                less(limitedPicos, earlier.limitedPicos),
                missedBytes - earlier.missedBytes);
    }

    private static long[] less(long[] counts, long[] earlier) {
        long[] differences = new long[counts.length];
        Arrays.setAll(differences, i -> counts[i] - earlier[i]);
        return differences;
    }

    public void add(Snapshot other) {
        addTo(bytes, other.bytes);
        addTo(limitedPicos, other.limitedPicos);
        missedBytes += other.missedBytes;
    }

    private static void addTo(long[] sums, long[] terms) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += terms[i];
        }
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
