package aicsim.kernel.attention;

/**
 * Sequences of one length.
 *
 * @param queries the new tokens of each, which are its last
 * @param keys all its tokens
 */
record Sequences(int count, int queries, int keys) {
    /** Speculative decoding checks a few tokens at a time. */
    private static final int MOST_DECODE_TOKENS = 16;

    boolean isDecode() {
        return queries <= MOST_DECODE_TOKENS;
    }
}
