package aicsim.kernel.matmul.spec;

import aicsim.kernel.Operands;
import aicsim.kernel.matmul.order.TileOrder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * How a matmul is cut up.
 *
 * @param baseM with baseN and baseK, one L0 step
 * @param l1Ka with l1Kb, the K extent of one L1 slot of A and of B; a multiple of baseK
 * @param scaleL1K the same for MX scales; 0 for other types
 * @param l1Batch the batches in one L1 slot
 * @param l0Batch the batches in one L0 step
 * @param unitFlag Fixpipe trails a tile's last MMAD, and the next tile's first MMAD trails Fixpipe
 * @param splitK the parts into which the strategy cuts K
 * @param fullLoad the operand, if any, that stays in L1
 * @param viaUb results leave L0C for the vector cores' UB, and not for global memory
 * @param nd2nz the roles of the operands that the vector cores first rewrite in NZ format
 */
public record Tiling(
        Strategy strategy,
        int baseM,
        int baseN,
        int baseK,
        int l1Ka,
        int l1Kb,
        int scaleL1K,
        int l1Batch,
        int l0Batch,
        int l1Buffers,
        int l0Buffers,
        int l0cBuffers,
        boolean unitFlag,
        TileOrder order,
        boolean tailSplit,
        int splitK,
        Optional<Side> fullLoad,
        boolean viaUb,
        Set<String> nd2nz,
        Set<String> bypass) {

    /** A vector core holds an element of every part at once. */
    public static final int MAX_K_PARTS = 128;

    public int base(Side side) {
        return side == Side.A ? baseM : baseN;
    }

    public int l1K(Side side) {
        return side == Side.A ? l1Ka : l1Kb;
    }

    /** Whether L1 holds all of the operand's K at once. */
    public boolean isResident(Side side) {
        return strategy == Strategy.ITER_BATCH || (fullLoad.isPresent() && fullLoad.get() == side);
    }

    /** The keys that give this tiling again. */
    public Map<String, Object> keys() {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("strategy", strategy.toString());
        keys.put("base_m", baseM);
        keys.put("base_n", baseN);
        keys.put("base_k", baseK);
        keys.put("l1_ka", l1Ka);
        keys.put("l1_kb", l1Kb);
        if (scaleL1K > 0) {
            keys.put("scale_l1_k", scaleL1K);
        }
        if (strategy == Strategy.ITER_BATCH) {
            keys.put("l1_batch", l1Batch);
        }
        if (strategy.stacksBatches()) {
            keys.put("l0_batch", l0Batch);
        }
        keys.put("l1_buffers", l1Buffers);
        keys.put("l0_buffers", l0Buffers);
        keys.put("l0c_buffers", l0cBuffers);
        keys.put("unit_flag", unitFlag);
        keys.putAll(order.keys());
        keys.put("tail_split", tailSplit);
        keys.put("split_k", splitK);
        keys.put("full_load", fullLoad.map(Side::role).orElse("none"));
        keys.put("store_via", viaUb ? "ub" : "fixpipe");
        keys.put("nd2nz", Operands.spell(nd2nz));
        keys.put("bypass", Operands.spell(bypass));
        return keys;
    }
}
