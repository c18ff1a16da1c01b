package aicsim.tune;

import aicsim.input.KeyValues;
import aicsim.kernel.matmul.Matmul;

/**
 * A legal way to divide the work.
 *
 * @param kernel with the default buffer layout
 */
record Partition(KeyValues keys, Matmul kernel, LowerBound lowerBound) {
    KernelVariant variant() {
        return KernelVariant.of(kernel.tiling());
    }
}
