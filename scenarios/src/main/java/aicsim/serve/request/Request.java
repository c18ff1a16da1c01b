package aicsim.serve.request;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One request to a served model.
 *
 * @param number from 0, in order of arrival
 * @param arrivalSeconds from the first request; 0 in a closed loop
 * @param prefixIds one for each block of the input, or none; requests whose leading ids are equal share that prefix
 * @param tokensPerPrefixId the size of those blocks, of which the last may be partial; 0 without ids
 */
@SuppressWarnings("ArrayRecordComponent") // Each request has its own array, which equals and hashCode look into.
public record Request(
        int number, double arrivalSeconds, int inputTokens, int outputTokens, long[] prefixIds, int tokensPerPrefixId) {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Request that
                && number == that.number
                && Double.compare(arrivalSeconds, that.arrivalSeconds) == 0
                && inputTokens == that.inputTokens
                && outputTokens == that.outputTokens
                && Arrays.equals(prefixIds, that.prefixIds)
                && tokensPerPrefixId == that.tokensPerPrefixId;
    }

    @Override
    public int hashCode() {
        return Objects.hash(number, inputTokens, outputTokens);
    }

    @Override
    public String toString() {
        return "request " + number + " at " + arrivalSeconds + " s, " + inputTokens + " tokens in and " + outputTokens
                + " out" + (prefixIds.length == 0 ? "" : ", ids " + PrefixIds.spell(prefixIds));
    }
}
