/**
 * Chip descriptions: data-sheet figures, calibrated constants and the presets.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.hardware.chip;

import org.jspecify.annotations.NullMarked;
