/**
 * Fluid flows that share links max-min fairly.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.core.link;

import org.jspecify.annotations.NullMarked;
