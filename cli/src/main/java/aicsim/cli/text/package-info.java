/**
 * Results as text for a terminal.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.cli.text;

import org.jspecify.annotations.NullMarked;
