/**
 * Tilings as kernel developers have them, turned into a kernel's keys.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.tiling;

import org.jspecify.annotations.NullMarked;
