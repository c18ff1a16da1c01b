/**
 * The search for a matmul's fastest tilings.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.tune;

import org.jspecify.annotations.NullMarked;
