/**
 * Which core computes which part of a matmul, and in what order.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.kernel.matmul.work;

import org.jspecify.annotations.NullMarked;
