/**
 * The closed-form matmul model. It shares descriptions with the simulator, and none of its timing code.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.analytic;

import org.jspecify.annotations.NullMarked;
