package aicsim.serve;

import aicsim.hardware.Ints;
import java.util.Optional;

/**
 * What the scheduler works within.
 *
 * @param sequences that run at once
 * @param stepTokens the budget of one step
 * @param requestTokens of input and output together
 * @param blocks of the KV cache, each for {@code blockTokens}
 * @param chunks whether a prompt may be spread over several steps
 */
public record EngineLimits(
        int sequences,
        int stepTokens,
        int requestTokens,
        int blocks,
        int blockTokens,
        boolean chunks,
        boolean cachesPrefixes) {
    public int blocksFor(long tokens) {
        return (int) Ints.ceilDiv(tokens, (long) blockTokens);
    }

    /** Why such a request can never be served, if it cannot. Its last token is never cached. */
    public Optional<String> obstacle(int inputTokens, int outputTokens) {
        long all = (long) inputTokens + outputTokens;
        if (all > requestTokens) {
            return Optional.of("longer than max_model_len, " + requestTokens);
        }
        if (blocksFor(all - 1) > blocks) {
            return Optional.of("longer than the KV cache, " + (long) blocks * blockTokens);
        }
        return !chunks && inputTokens > stepTokens
                ? Optional.of("a prompt longer than max_num_batched_tokens, " + stepTokens)
                : Optional.empty();
    }
}
