package aicsim.tune;

import aicsim.kernel.matmul.Matmul;

/**
 * One tiling, simulated.
 *
 * @param bound what limits it, as a result names that
 */
public record TimedTiling(Matmul kernel, double timeUs, String bound) {}
