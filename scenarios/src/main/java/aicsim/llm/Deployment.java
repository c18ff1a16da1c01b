package aicsim.llm;

import aicsim.input.InputException;
import aicsim.input.KeyValues;

/**
 * How a model is spread over ranks, and what one step gives a tensor-parallel group to do.
 *
 * @param queries the new tokens of each sequence
 * @param context the tokens of each sequence, the new ones included
 * @param link the keys of a collective that describe the interconnect; none for the chip's own links
 */
public record Deployment(
        int tensorRanks, int expertRanks, boolean isDecode, int sequences, int queries, int context, KeyValues link) {
    public Deployment {
        if (Math.max(tensorRanks, expertRanks) % Math.min(tensorRanks, expertRanks) != 0) {
            throw new InputException(
                    "--tp " + tensorRanks + " and --ep " + expertRanks + ": one must be a multiple of the other");
        }
    }

    /** In decode each token is a sequence. In prefill the tokens are the end of one sequence, or several whole ones. */
    public static Deployment of(
            int tensorRanks, int expertRanks, boolean isDecode, int tokens, int context, KeyValues link) {
        int queries = isDecode ? 1 : Math.min(tokens, context);
        if (tokens % queries != 0) {
            throw new InputException(
                    "--tokens " + tokens + " is not a whole number of prompts of --context " + context);
        }
        return new Deployment(tensorRanks, expertRanks, isDecode, tokens / queries, queries, context, link);
    }

    public long tokens() {
        return (long) sequences * queries;
    }

    /** The tokens that the step's queries see through a window of this size. */
    long cachedTokens(int window) {
        return sequences * Math.min(context, window - 1L + queries);
    }

    /** Whether attention reads the cache. A whole prompt takes its keys and values as they are made. */
    boolean hasEarlierTokens() {
        return isDecode || queries < context;
    }

    /** Whether the ranks share the experts out uncut, so that tokens may travel to them. */
    boolean hasWholeExperts() {
        return expertRanks > 1 && expertRanks >= tensorRanks;
    }

    /** One tensor-parallel rank's part. */
    long share(long whole, String what) {
        return share(whole, what, tensorRanks, "--tp");
    }

    static long share(long whole, String what, int ranks, String option) {
        if (whole % ranks != 0) {
            throw new InputException(
                    option + ": the " + whole + " " + what + " cannot be shared among " + ranks + " ranks");
        }
        return whole / ranks;
    }
}
