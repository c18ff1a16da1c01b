/**
 * Self-contained HTML pages. Java gathers a bounded amount of data; the scripts among this package's resources draw it.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.cli.report;

import org.jspecify.annotations.NullMarked;
