package aicsim.llm;

import aicsim.input.InputException;
import aicsim.input.KeyValues;

/**
 * How a model is spread over ranks, and what one step gives a tensor-parallel group to do.
 *
 * @param link the keys of a collective that describe the interconnect; none for the chip's own links
 */
public record Deployment(int tensorRanks, int expertRanks, Batch batch, KeyValues link) {
    public Deployment {
        if (Math.max(tensorRanks, expertRanks) % Math.min(tensorRanks, expertRanks) != 0) {
            throw new InputException(
                    "--tp " + tensorRanks + " and --ep " + expertRanks + ": one must be a multiple of the other");
        }
    }

    /** With a {@link Batch#uniform} batch. */
    public static Deployment of(
            int tensorRanks, int expertRanks, boolean isDecode, int tokens, int context, KeyValues link) {
        return new Deployment(tensorRanks, expertRanks, Batch.uniform(isDecode, tokens, context), link);
    }

    public long tokens() {
        return batch.tokens();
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
