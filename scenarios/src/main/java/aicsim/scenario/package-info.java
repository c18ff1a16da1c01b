/**
 * Scenario files, read and checked: a chip, and streams of kernels.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.scenario;

import org.jspecify.annotations.NullMarked;
