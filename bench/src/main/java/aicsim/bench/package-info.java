/**
 * JMH benchmarks, and the guard that compares them with a baseline.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.bench;

import org.jspecify.annotations.NullMarked;
