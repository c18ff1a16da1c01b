/**
 * Output files, which appear whole or not at all.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.cli.files;

import org.jspecify.annotations.NullMarked;
