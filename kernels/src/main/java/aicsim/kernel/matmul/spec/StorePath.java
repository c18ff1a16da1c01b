package aicsim.kernel.matmul.spec;

/** The way from L0C to C. */
public enum StorePath {
    /** Fixpipe writes C. An epilogue, which Fixpipe cannot apply, goes through a workspace all the same. */
    FIXPIPE,
    /** Fixpipe writes to the vector cores' UB. */
    UB,
    /** Fixpipe writes the accumulators to global memory, from which the vector cores take them. */
    WORKSPACE
}
