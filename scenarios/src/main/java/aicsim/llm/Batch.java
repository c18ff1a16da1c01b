package aicsim.llm;

import aicsim.input.InputException;

/**
 * What one step gives a tensor-parallel group to do.
 *
 * @param tokens the rows of its projections, with any padding
 * @param sampled the rows that need logits
 * @param decodes sequences with one new token, which was sampled in an earlier step
 */
public record Batch(long tokens, int sampled, Lengths decodes, Lengths prompts) {
    /** In decode each token is a sequence. In prefill the tokens are the end of one sequence, or several whole ones. */
    public static Batch uniform(boolean isDecode, int tokens, int context) {
        int queries = isDecode ? 1 : Math.min(tokens, context);
        if (tokens % queries != 0) {
            throw new InputException(
                    "--tokens " + tokens + " is not a whole number of prompts of --context " + context);
        }
        Lengths all = Lengths.alike(tokens / queries, queries, context);
        return new Batch(tokens, all.count(), isDecode ? all : Lengths.NONE, isDecode ? Lengths.NONE : all);
    }

    public int longest() {
        return Math.max(decodes.longest(), prompts.longest());
    }
}
