package aicsim.kernel.program.formula;

/** The whole numbers from {@code low} to {@code high}, both included. */
public record Bounds(long low, long high) {
    /** Of a formula that may overflow or divide by zero. */
    static final Bounds UNKNOWN = new Bounds(Long.MIN_VALUE, Long.MAX_VALUE);

    public static Bounds of(long only) {
        return new Bounds(only, only);
    }

    public boolean isSingle() {
        return low == high;
    }

    boolean isUnknown() {
        return low == Long.MIN_VALUE && high == Long.MAX_VALUE;
    }

    boolean meets(Bounds other) {
        return low <= other.high && other.low <= high;
    }
}
