/**
 * Sampling inside one kernel: its loops leave rounds out, and what those would have taken is projected from the rounds
 * around them. Start at {@code ThinnedRun}.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.replay.skip;

import org.jspecify.annotations.NullMarked;
