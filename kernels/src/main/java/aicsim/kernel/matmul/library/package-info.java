/**
 * The rules by which the vendor's libraries choose a matmul's strategy and tiling.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.kernel.matmul.library;

import org.jspecify.annotations.NullMarked;
