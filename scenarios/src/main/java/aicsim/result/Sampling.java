package aicsim.result;

import java.util.Optional;

/**
 * How a sampled run went.
 *
 * @param simulatedShare of its instructions, those that were simulated
 * @param checkError how far the projection would have been off where the run was simulated, as a share of the time; empty
 *     if nothing was projected
 * @param reason what was projected or, if nothing was, why
 */
public record Sampling(double simulatedShare, Optional<Double> checkError, String reason) {}
