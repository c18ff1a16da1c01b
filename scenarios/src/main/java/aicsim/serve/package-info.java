/**
 * What a scenario says of a served model: its keys, its policy and its memory.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.serve;

import org.jspecify.annotations.NullMarked;
