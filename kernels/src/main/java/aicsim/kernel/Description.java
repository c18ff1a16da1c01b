package aicsim.kernel;

import aicsim.input.KeyValues;
import java.util.Map;

/**
 * What a result says about a kernel besides its times.
 *
 * @param summary the work in a few words, such as {@code 4096x4096x4096 bf16}
 * @param cubeFlops useful Cube work, without padding; 0 for a kernel that has none
 * @param peakFlops Cube's peak for the kernel's type on the whole chip; 0 likewise
 * @param chosen the keys that were chosen; pasted into the kernel, they give the same time
 * @param reason why this strategy, in one line
 */
public record Description(String summary, double cubeFlops, double peakFlops, KeyValues chosen, String reason) {
    /** The chosen keys as numbers, booleans and strings. */
    public Map<String, Object> tiling() {
        return chosen.toPlain();
    }
}
