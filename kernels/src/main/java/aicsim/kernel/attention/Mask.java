package aicsim.kernel.attention;

/**
 * Which keys a query sees. Queries are numbered from 0 among the new tokens of their sequence.
 *
 * @param causal it sees none after its own token
 * @param window at most so many, ending at its own token
 */
record Mask(boolean causal, int window) {
    static final int NO_WINDOW = Integer.MAX_VALUE;

    int firstKey(Sequences sequence, int query) {
        return Math.max(0, endKey(sequence, query) - window);
    }

    int endKey(Sequences sequence, int query) {
        return causal ? sequence.keys() - sequence.queries() + query + 1 : sequence.keys();
    }

    int keysSeen(Sequences sequence, int query) {
        return Math.min(window, endKey(sequence, query));
    }

    /** The pairs of a query and a key that it lets through, for one head of one sequence. */
    double pairs(Sequences sequence) {
        double most = keysSeen(sequence, sequence.queries() - 1);
        double growing = most - keysSeen(sequence, 0);
        return sequence.queries() * most - growing * (growing + 1) / 2;
    }
}
