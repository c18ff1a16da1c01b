/**
 * What a run found.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.result;

import org.jspecify.annotations.NullMarked;
