package aicsim.kernel.collective;

/** How HCCL, the vendor's library, carries out a collective. The two differ only in their calibrated constants. */
enum Algorithm {
    /** A kernel writes straight into the peers' memory. It starts at once, and does not fill the link. */
    LOW_LATENCY,
    /** The AI CPU lays out tasks for the DMA engines, which takes long, and they fill the link. */
    BULK;

    /** Inferred from the sizes at which published times of an A3 jump, like the rest of {@link #usual}. */
    private static final long LARGEST_LOW_LATENCY_CHUNK = 1 << 20;

    /** A larger group spans nodes, and changes over at chunks that are so many times smaller. */
    private static final int NODE_RANKS = 16;

    private static final int ACROSS_NODES = 4;

    static Algorithm usual(Exchange exchange, long chunk, int ranks) {
        long largest = LARGEST_LOW_LATENCY_CHUNK
                / (exchange == Exchange.ALL_GATHER ? 2 : 1)
                / (ranks > NODE_RANKS ? ACROSS_NODES : 1);
        return exchange == Exchange.ALL_TO_ALL || chunk <= largest ? LOW_LATENCY : BULK;
    }
}
