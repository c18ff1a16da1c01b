package aicsim.kernel.matmul.spec;

import static aicsim.kernel.matmul.spec.TilingKeys.BASE_K;
import static aicsim.kernel.matmul.spec.TilingKeys.BASE_M;
import static aicsim.kernel.matmul.spec.TilingKeys.BASE_N;
import static aicsim.kernel.matmul.spec.TilingKeys.FULL_LOAD;
import static aicsim.kernel.matmul.spec.TilingKeys.L0C_BUFFERS;
import static aicsim.kernel.matmul.spec.TilingKeys.L0_BATCH;
import static aicsim.kernel.matmul.spec.TilingKeys.L0_BUFFERS;
import static aicsim.kernel.matmul.spec.TilingKeys.L1_BATCH;
import static aicsim.kernel.matmul.spec.TilingKeys.L1_BUFFERS;
import static aicsim.kernel.matmul.spec.TilingKeys.L1_KA;
import static aicsim.kernel.matmul.spec.TilingKeys.L1_KB;
import static aicsim.kernel.matmul.spec.TilingKeys.ND2NZ;
import static aicsim.kernel.matmul.spec.TilingKeys.SCALE_L1_K;
import static aicsim.kernel.matmul.spec.TilingKeys.SPLIT_K;
import static aicsim.kernel.matmul.spec.TilingKeys.STORE_VIA;
import static aicsim.kernel.matmul.spec.TilingKeys.STRATEGY;
import static aicsim.kernel.matmul.spec.TilingKeys.TAIL_SPLIT;
import static aicsim.kernel.matmul.spec.TilingKeys.UNIT_FLAG;

import aicsim.input.Key;
import aicsim.input.KeyValues;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.matmul.order.TileOrder;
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
 * @param nd2nz the roles of the operands that the vector cores first rewrite in NZ format
 * @param options the values of the keys that have a fixed default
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

        int l0cBuffers,
        boolean unitFlag,
        TileOrder order,
        boolean tailSplit,
        int splitK,
        Optional<Side> fullLoad,
        StorePath storeVia,
        Set<String> nd2nz,
        Set<String> bypass,
        KeyValues options) {

    /** A vector core holds an element of every part at once. */
    public static final int MAX_K_PARTS = 128;

    /** In single-core split-K, L1 holds a strip of A for so many tiles, one below the other. */
    public static final int TILES_PER_BAND = 3;

    /** The value of a key that has a fixed default. */
    public <T> T get(Key<T> key) {
        return options.get(key);
    }

    public int l0Buffers() {
        return get(L0_BUFFERS);
    }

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

    /** Whether L1 holds strips of K, each of which serves several tiles. */
    public boolean holdsStrips() {
        return strategy == Strategy.SINGLE_CORE_SPLIT_K;
    }

    /** The keys that give this tiling again. */
    public KeyValues keys() {
        KeyValues keys = options.with(STRATEGY, strategy)
                .with(BASE_M, baseM)
                .with(BASE_N, baseN)
                .with(BASE_K, baseK)
                .with(L1_KA, l1Ka)
                .with(L1_KB, l1Kb)
                .with(L1_BUFFERS, l1Buffers)
                .with(L0C_BUFFERS, l0cBuffers)
                .with(UNIT_FLAG, unitFlag)
                .and(order.keys())
                .with(TAIL_SPLIT, tailSplit)
                .with(SPLIT_K, Optional.of(splitK))
                .with(FULL_LOAD, fullLoad)
                .with(STORE_VIA, storeVia)
                .with(ND2NZ, nd2nz)
                .with(KernelKeys.BYPASS, bypass);
        keys = scaleL1K > 0 ? keys.with(SCALE_L1_K, scaleL1K) : keys;
        keys = strategy == Strategy.ITER_BATCH ? keys.with(L1_BATCH, l1Batch) : keys;
        keys = strategy.stacksBatches() ? keys.with(L0_BATCH, l0Batch) : keys;
        return keys.inOrderOf(TilingKeys.TABLE);
    }
}
