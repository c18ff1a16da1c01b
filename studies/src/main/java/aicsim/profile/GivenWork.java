package aicsim.profile;

import java.util.Optional;

/**
 * What the user knows of the work in buffers whose shapes are only capacities.
 *
 * @param kvLen the mean tokens of a sequence in a KV cache
 * @param expertRows the rows in use of an experts' buffer
 */
public record GivenWork(Optional<Long> kvLen, Optional<Long> expertRows) {
    public static final GivenWork NONE = new GivenWork(Optional.empty(), Optional.empty());
}
