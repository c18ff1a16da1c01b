package aicsim.hardware.memory;

/**
 * What one stream may take of L2 and HBM.
 *
 * @param hbmBytesPerSecond the most that its transfers read and write together
 * @param hbmWeight the share of a full HBM that one of its transfers gets, in shares of a transfer of weight 1
 * @param l2Bytes the most of L2 that the data which it brought in may hold
 */
public record Allowance(double hbmBytesPerSecond, double hbmWeight, long l2Bytes) {
    public static final Allowance ALL = new Allowance(Double.POSITIVE_INFINITY, 1, Long.MAX_VALUE);

    /** With its weight in units of another. */
    public Allowance against(double weight) {
        return new Allowance(hbmBytesPerSecond, hbmWeight / weight, l2Bytes);
    }
}
