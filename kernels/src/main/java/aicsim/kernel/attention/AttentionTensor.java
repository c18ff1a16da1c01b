package aicsim.kernel.attention;

import static java.util.Objects.requireNonNull;

import aicsim.hardware.memory.Region;
import aicsim.hardware.memory.TensorView;
import java.util.Map;

/** The tensors of attention: the user's three, and then the workspaces that some tilings need. */
enum AttentionTensor {
    QUERIES,
    /** A token's key, and then its value. */
    CACHE,
    OUTPUT,
    SCORES,
    PROBABILITIES,
    PRODUCTS,
    /** For each tile, the outputs over each part of its keys, side by side. */
    PARTS;

    /** The memory behind them during one launch. */
    record Views(Map<AttentionTensor, TensorView> byTensor) {
        Region region(AttentionTensor tensor, long plane, long row, long rows, long column, long columns) {
            return requireNonNull(byTensor.get(tensor)).region(plane, row, rows, column, columns);
        }
    }
}
