package aicsim.tune;

import aicsim.input.KeyValues;
import aicsim.kernel.matmul.Matmul;

/**
 * A legal way to divide the work.
 *
 * @param kernel with its buffers filled by default
 */
record Partition(KeyValues keys, Matmul kernel, LowerBound floor) {
    KernelVariant design() {
        return KernelVariant.of(kernel.tiling());
    }
}
