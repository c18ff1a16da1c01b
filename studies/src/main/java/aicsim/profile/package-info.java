/**
 * The Ascend profiler's exports, {@code kernel_details.csv} and {@code op_summary_*.csv}, read as kernels.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.profile;

import org.jspecify.annotations.NullMarked;
