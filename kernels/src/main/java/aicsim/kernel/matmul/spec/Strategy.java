package aicsim.kernel.matmul.spec;

import aicsim.input.Names;

/** The variants of the matmul kernel. */
public enum Strategy {
    /** Each tile streams all of K through L1. */
    PLAIN,
    /** One operand stays in L1, and only the other streams. */
    FULL_LOAD,
    /** The tiles of the last round are cut along K, and the vector cores add up the parts. */
    STREAM_K,
    /** The same for every tile. */
    SPLIT_K,
    /** Several whole batches go into L1 with one load, and out of L0C with one store. */
    ITER_BATCH,
    /** Several batches are stacked into one MMAD, of which only the diagonal blocks are kept. */
    MERGE_BATCH,
    /** Each expert's rows are cut into tiles of even height. */
    GROUPED,
    /** Each core has a block of C, and adds the products of one strip of K after another to it, in a workspace. */
    SINGLE_CORE_SPLIT_K;

    /** Whether cores share the K of a tile. */
    public boolean splitsK() {
        return this == STREAM_K || this == SPLIT_K;
    }

    public boolean stacksBatches() {
        return this == ITER_BATCH || this == MERGE_BATCH;
    }

    @Override
    public String toString() {
        return Names.of(this);
    }
}
