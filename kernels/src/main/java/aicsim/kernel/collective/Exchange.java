package aicsim.kernel.collective;

/**
 * What the ranks do with a buffer of one chunk per rank. Each is made of rounds, in which a rank sends one chunk and
 * receives one.
 */
public enum Exchange {
    /** A reduce-scatter, and then an all-gather. */
    ALL_REDUCE,
    ALL_GATHER,
    REDUCE_SCATTER,
    ALL_TO_ALL;

    long rounds(int ranks) {
        return (this == ALL_REDUCE ? 2L : 1L) * (ranks - 1);
    }

    /** Whether the chunk that arrives in this round is added to the rank's own. */
    boolean reduces(long round, int ranks) {
        return this == REDUCE_SCATTER || (this == ALL_REDUCE && round < ranks - 1);
    }

    /** Whether the round sends on what the one before it received, and not a chunk of the input. */
    boolean forwards(long round) {
        return round > 0 && this != ALL_TO_ALL;
    }
}
