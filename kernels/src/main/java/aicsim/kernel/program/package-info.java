/**
 * {@code op: program}: a user's own kernel, written as instructions, flags and loops.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.kernel.program;

import org.jspecify.annotations.NullMarked;
