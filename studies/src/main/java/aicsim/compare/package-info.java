/**
 * What changed between two stored results.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.compare;

import org.jspecify.annotations.NullMarked;
