/**
 * Judges one model of time by another: the simulator by real chips, and a closed form by the simulator.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.validate;

import org.jspecify.annotations.NullMarked;
