/**
 * {@code op: attention}: flash attention as a pipeline between each cube core and its two vector cores.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.kernel.attention;

import org.jspecify.annotations.NullMarked;
