/**
 * Options and arguments that commands share, each with the code that reads it.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.cli.options;

import org.jspecify.annotations.NullMarked;
