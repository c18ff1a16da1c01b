/**
 * A profiler's export beside its simulation: which kernels take longer than they need to.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.triage;

import org.jspecify.annotations.NullMarked;
