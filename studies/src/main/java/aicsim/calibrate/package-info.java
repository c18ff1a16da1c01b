/**
 * Fits a chip's constants to measured times, and says how far the fit can be trusted.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.calibrate;

import org.jspecify.annotations.NullMarked;
