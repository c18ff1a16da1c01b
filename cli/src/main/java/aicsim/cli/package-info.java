/**
 * The commands. They read options, call a study and pick an output; they model nothing.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.cli;

import org.jspecify.annotations.NullMarked;
