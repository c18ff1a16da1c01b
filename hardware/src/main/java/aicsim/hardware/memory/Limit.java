package aicsim.hardware.memory;

/** What sets a transfer's rate. The ordinal is the kind of the link. */
public enum Limit {
    /** The engine that moves the data, or its core's port into a pooled L2. */
    ENGINE,
    /** HBM, or another reader's fetch from it. */
    HBM,
    L2_READ,
    L2_WRITE,
    /** Its stream's {@link Allowance} of HBM's bandwidth. */
    HBM_LIMIT,
    /** A {@link RankLink} that other collectives use too. */
    LINK
}
