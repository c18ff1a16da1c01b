/**
 * Why a run takes as long as it does, what would help, and what the answer rests on.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.explain;

import org.jspecify.annotations.NullMarked;
