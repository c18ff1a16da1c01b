package aicsim.serve.request;

import it.unimi.dsi.fastutil.longs.LongList;

/**
 * One request to a served model.
 *
 * @param number from 0, in order of arrival
 * @param arrivalSeconds from the first request; 0 in a closed loop
 * @param prefixIds one for each block of the input, or none; requests whose leading ids are equal share that prefix
 * @param tokensPerPrefixId the size of those blocks, of which the last may be partial; 0 without ids
 */
public record Request(
        int number,
        double arrivalSeconds,
        int inputTokens,
        int outputTokens,
        LongList prefixIds,
        int tokensPerPrefixId) {}
