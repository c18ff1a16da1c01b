package aicsim.llm;

import it.unimi.dsi.fastutil.ints.IntList;

/**
 * The sequences that one attention kernel serves.
 *
 * @param copies how many there are of each; more than one only if the lists have one entry
 * @param queries the new tokens of each
 * @param contexts the tokens of each, the new ones included
 */
public record Lengths(int copies, IntList queries, IntList contexts) {
    public static final Lengths NONE = of(IntList.of(), IntList.of());

    public static Lengths of(IntList queries, IntList contexts) {
        return new Lengths(1, queries, contexts);
    }

    public static Lengths alike(int count, int queries, int context) {
        return new Lengths(count, IntList.of(queries), IntList.of(context));
    }

    public int count() {
        return copies * queries.size();
    }

    public long tokens() {
        long sum = 0;
        for (int i = 0; i < queries.size(); i++) {
            sum += queries.getInt(i);
        }
        return copies * sum;
    }

    public int longest() {
        int longest = 0;
        for (int i = 0; i < contexts.size(); i++) {
            longest = Math.max(longest, contexts.getInt(i));
        }
        return longest;
    }

    /** The pairs of a query and a key, under a causal mask. */
    public double scores() {
        double sum = 0;
        for (int i = 0; i < queries.size(); i++) {
            sum += queries.getInt(i) * (contexts.getInt(i) - (queries.getInt(i) - 1) / 2.0);
        }
        return copies * sum;
    }

    /** The tokens that the queries see through a window of this size. */
    long cachedTokens(int window) {
        long sum = 0;
        for (int i = 0; i < queries.size(); i++) {
            sum += Math.min(contexts.getInt(i), window - 1L + queries.getInt(i));
        }
        return copies * sum;
    }

    boolean hasEarlierTokens() {
        return !queries.equals(contexts);
    }
}
