/**
 * Global memory: tensors, L2 with its contents and ports, and HBM.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.hardware.memory;

import org.jspecify.annotations.NullMarked;
