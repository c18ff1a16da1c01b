/**
 * What a matmul computes, how it is cut up, and what that takes of each buffer.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.kernel.matmul.spec;

import org.jspecify.annotations.NullMarked;
