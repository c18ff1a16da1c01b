package aicsim.tune;

import aicsim.kernel.matmul.Matmul;

/**
 * A legal way to divide the work.
 *
 * @param kernel with its buffers filled by default
 */
record Partition(Keys keys, Matmul kernel, LowerBound floor) {
    KernelVariant design() {
        return KernelVariant.of(kernel.tiling());
    }
}
