package aicsim.hardware.memory;

import java.util.Arrays;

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

    private static final int LIMITS = Limit.values().length;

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

    /** For how long, summed over the transfers of a pipe, this set their rate. */
    public long limitedPicos(int pipe, Limit limit) {
        return limitedPicos[pipe * LIMITS + limit.ordinal()];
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
