package aicsim.validate;

/** Why a simulated time differs from the closed form's, in the order in which they are charged. */
public enum Cause {
    /** Cube and MTE1 work on whole blocks, and MTE1 copies for whole tiles. */
    PADDING("padding"),
    /** Clipped tiles reread as much as whole ones, an operand may stay in L1, and partial sums go through memory. */
    TRAFFIC("other bytes moved"),
    /** What really misses L2 and is written back, in place of the branch's all or nothing. */
    EVICTION("L2 hits and eviction"),
    /** The closed form adds their times, but they work at once. */
    OVERLAP("HBM and L2 overlapping"),
    /** The busiest core has more than an even share. */
    IDLE_CORES("idle cores in the last round"),
    /** Epilogues, conversions and sums of parts, for which the closed form has no term. */
    VECTOR_WORK("vector work"),
    /** The bottleneck has not begun, or has ended. */
    FILL_AND_DRAIN("fill and drain"),
    /** In between, the bottleneck waits for another pipe. */
    STALLS("stalls"),
    /** All that calibrated timing adds to ideal. */
    OVERHEADS("launch, latencies and efficiencies");

    private final String title;

    Cause(String title) {
        this.title = title;
    }

    /** In running text. */
    public String title() {
        return title;
    }
}
