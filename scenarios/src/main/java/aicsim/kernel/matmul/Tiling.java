package aicsim.kernel.matmul;

import aicsim.kernel.Operands;
import aicsim.kernel.matmul.order.TileOrder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * How a matmul is cut up.
 *
 * @param baseM with baseN and baseK, one L0 step
 * @param l1Ka with l1Kb, the K extent of one L1 slot of A and of B; a multiple of baseK
 * @param unitFlag Fixpipe trails a tile's last MMAD, and the next tile's first MMAD trails Fixpipe
 */
public record Tiling(
        int baseM,
        int baseN,
        int baseK,
        int l1Ka,
        int l1Kb,
        int l1Buffers,
        int l0Buffers,
        int l0cBuffers,
        boolean unitFlag,
        TileOrder order,
        Set<String> bypass) {

    Map<String, Object> keys() {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("strategy", "plain");
        keys.put("base_m", baseM);
        keys.put("base_n", baseN);
        keys.put("base_k", baseK);
        keys.put("l1_ka", l1Ka);
        keys.put("l1_kb", l1Kb);
        keys.put("l1_buffers", l1Buffers);
        keys.put("l0_buffers", l0Buffers);
        keys.put("l0c_buffers", l0cBuffers);
        keys.put("unit_flag", unitFlag);
        keys.putAll(order.keys());
        keys.put("bypass", Operands.spell(bypass));
        return keys;
    }
}
