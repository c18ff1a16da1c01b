/**
 * {@code op: copy}: data moved and nothing computed, by the cores or by a DMA engine.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.kernel.copy;

import org.jspecify.annotations.NullMarked;
