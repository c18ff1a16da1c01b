package aicsim.validate;

/** What holds of every run, whatever the constants. One that is broken is a fault of the simulator. */
public enum Invariant {
    /** A pipe does one thing at a time, within the kernel; its busy, waiting and idle time add up to the kernel's. */
    TIME,
    /** Cube does each multiply-accumulate of the shape once. */
    MACS,
    /** The ports carry what the instructions move; each input is read, and each output is written and ends somewhere. */
    BYTES,
    /** In no stretch of the run does HBM or a port of L2 carry more than its bandwidth. */
    CAPACITY,
    /** The kernel is no faster than Cube's peak, or than its busiest pipe or link allows. */
    FLOOR
}
