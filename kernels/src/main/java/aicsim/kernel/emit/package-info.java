/**
 * What all instruction streams are made of: loops, buffers of slots, and the pipelines of the cube and vector cores.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.kernel.emit;

import org.jspecify.annotations.NullMarked;
