/**
 * Results as JSON.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.cli.json;

import org.jspecify.annotations.NullMarked;
