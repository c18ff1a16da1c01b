/**
 * The instruction streams of a matmul: a main loop between inputs and an output.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.kernel.matmul.stream;

import org.jspecify.annotations.NullMarked;
