/**
 * The list of all ops, for whatever reads or writes kernels.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.op;

import org.jspecify.annotations.NullMarked;
