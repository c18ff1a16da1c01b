/**
 * What the hardware packages share.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.hardware;

import org.jspecify.annotations.NullMarked;
