/**
 * A run as Chrome trace events, for Perfetto and MindStudio Insight.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.cli.trace;

import org.jspecify.annotations.NullMarked;
