/**
 * Latency distributions, recorded with HdrHistogram.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.core.stats;

import org.jspecify.annotations.NullMarked;
