package aicsim.result;

/** The durations of which a stream keeps a distribution. */
public enum Measure {
    /** From a request's arrival to the end of its last kernel. */
    REQUEST,
    /** From a kernel's getting its cores to its end. */
    KERNEL,
    /** From the start of a tile's first load until its result has been stored. */
    TILE,
    /** From the start of a transfer to or from global memory until its data has landed. */
    TRANSFER
}
