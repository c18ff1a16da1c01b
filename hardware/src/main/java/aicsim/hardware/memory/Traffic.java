package aicsim.hardware.memory;

import java.util.Arrays;

/** The bytes that some transfers moved, and what held them back. Only real bytes count, never costs given in bytes. */
public final class Traffic {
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

    public void add(Traffic other) {
        Arrays.setAll(bytes, i -> bytes[i] + other.bytes[i]);
        Arrays.setAll(limitedPicos, i -> limitedPicos[i] + other.limitedPicos[i]);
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
