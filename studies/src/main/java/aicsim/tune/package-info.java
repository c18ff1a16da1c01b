/**
 * The search for the fastest ways to write a kernel.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.tune;

import org.jspecify.annotations.NullMarked;
