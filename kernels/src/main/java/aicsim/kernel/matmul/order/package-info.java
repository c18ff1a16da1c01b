/**
 * The orders in which output tiles are dealt to cores.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.kernel.matmul.order;

import org.jspecify.annotations.NullMarked;
