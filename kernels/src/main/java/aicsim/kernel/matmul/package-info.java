/**
 * Matrix multiplication: shapes, tilings and the instruction streams that they give.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.kernel.matmul;

import org.jspecify.annotations.NullMarked;
