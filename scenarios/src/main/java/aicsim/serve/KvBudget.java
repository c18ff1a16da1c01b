package aicsim.serve;

import aicsim.hardware.chip.Figure;
import aicsim.input.Quantity;
import aicsim.llm.Rank;

/**
 * How a rank's memory is divided, as vLLM does at its start. The fixed amounts are those that vllm-ascend logged for
 * Qwen2.5-14B on a 910B2 (vLLM-HUST/vllm-hust-benchmark).
 *
 * @param grantedBytes the engine's share of the HBM that it can see
 * @param workingBytes activations, graphs, and the runtime's own
 */
public record KvBudget(double grantedBytes, double weightBytes, double workingBytes, double bytesPerToken) {
    public static final int BLOCK_TOKENS = 128;

    private static final double GIB = 1 << 30;
    private static final double HIDDEN_BYTES = 3.04 * GIB;

    /** Memory outside PyTorch, and the tables that are loaded with the weights. */
    private static final double RUNTIME_BYTES = 0.19 * GIB;

    private static final double GRAPH_BYTES = 0.97 * GIB / 35;

    /** More would be hundreds of millions of tokens, and change nothing but the memory that a run takes. */
    private static final int MOST_BLOCKS = 1 << 21;

    static KvBudget of(Rank rank, double utilisation, int stepTokens, Host host) {
        return new KvBudget(
                utilisation * Math.max(0, rank.chip().get(Figure.HBM_SIZE) - HIDDEN_BYTES),
                rank.weightBytes(rank.layers()),
                stepTokens * rank.activationBytesPerToken() + RUNTIME_BYTES + host.graphs() * GRAPH_BYTES,
                rank.cacheBytesPerToken());
    }

    /** As vLLM logs it, with the block that it keeps for itself. */
    public long tokens() {
        double blocks = (grantedBytes - weightBytes - workingBytes) / (BLOCK_TOKENS * bytesPerToken);
        return BLOCK_TOKENS * (long) Math.max(0, Math.min(MOST_BLOCKS, blocks));
    }

    public int usableBlocks() {
        return (int) (tokens() / BLOCK_TOKENS) - 1;
    }

    /** For a model that leaves no usable block. */
    String shortfall() {
        double cache = 2 * BLOCK_TOKENS * bytesPerToken;
        return "a rank needs " + spell(weightBytes + workingBytes + cache) + " (" + spell(weightBytes)
                + " of weights, " + spell(workingBytes) + " of activations, graphs and runtime, and " + spell(cache)
                + " for the least KV cache), and " + spell(grantedBytes) + " are available";
    }

    private static String spell(double bytes) {
        return Quantity.CAPACITY.format(bytes);
    }
}
