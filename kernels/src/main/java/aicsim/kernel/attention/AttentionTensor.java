package aicsim.kernel.attention;

import static java.util.Objects.requireNonNull;

import aicsim.hardware.memory.Region;
import aicsim.hardware.memory.TensorView;
import java.util.Map;

/** The tensors of attention: the user's three, and then those that some tilings and the backward pass need. */
enum AttentionTensor {
    QUERIES,
    /** A token's key, and then its value. */
    CACHE,
    /** Going backward, the gradient of the queries. */
    OUTPUT,
    SCORES,
    PROBABILITIES,
    PRODUCTS,
    /** For each tile, the outputs over each part of its keys, side by side. */
    PARTS,
    /** Blocks of a narrow cache, in Cube's type. */
    CONVERTED,
    /** The gradient of a query's output, and then that output. */
    OUTPUT_GRADIENT,
    CACHE_GRADIENT,
    /** The gradients in fp32, while blocks are added to them. */
    QUERY_SUMS,
    CACHE_SUMS;

    /** The memory behind them during one launch. */
    record Views(Map<AttentionTensor, TensorView> byTensor) {
        Region region(AttentionTensor tensor, long plane, long row, long rows, long column, long columns) {
            return requireNonNull(byTensor.get(tensor)).region(plane, row, rows, column, columns);
        }
    }
}
