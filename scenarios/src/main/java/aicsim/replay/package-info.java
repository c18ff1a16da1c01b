/**
 * Runs a scenario on a simulated chip.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.replay;

import org.jspecify.annotations.NullMarked;
