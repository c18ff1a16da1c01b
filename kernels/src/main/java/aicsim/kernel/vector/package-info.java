/**
 * {@code op: vector}: one function over a matrix, streamed through the UB of each vector core.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.kernel.vector;

import org.jspecify.annotations.NullMarked;
