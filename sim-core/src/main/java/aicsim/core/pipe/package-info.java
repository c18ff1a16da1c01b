/**
 * In-order pipes that meet at flags, resolved ahead of the clock.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.core.pipe;

import org.jspecify.annotations.NullMarked;
