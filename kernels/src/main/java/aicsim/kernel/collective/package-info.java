/**
 * The collective ops, as one rank of a group of equal ranks sees them: DMA steps at the rate of its link.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.kernel.collective;

import org.jspecify.annotations.NullMarked;
