/**
 * Where a command speaks: results on stdout, and messages and progress on stderr.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.cli.terminal;

import org.jspecify.annotations.NullMarked;
