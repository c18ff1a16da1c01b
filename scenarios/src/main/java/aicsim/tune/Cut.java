package aicsim.tune;

import aicsim.kernel.matmul.Matmul;

/**
 * A legal way to divide the work.
 *
 * @param kernel with its buffers filled by default
 */
record Cut(Keys keys, Matmul kernel, Floor floor) {
    Design design() {
        return Design.of(kernel.tiling());
    }
}
