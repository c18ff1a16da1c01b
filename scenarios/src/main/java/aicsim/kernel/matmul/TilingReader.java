package aicsim.kernel.matmul;

import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Family;
import aicsim.hardware.chip.Figure;
import aicsim.input.Fields;
import aicsim.input.Quantity;
import aicsim.kernel.Operands;
import aicsim.kernel.matmul.order.RowMajor;
import aicsim.kernel.matmul.order.TileOrders;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Completes the tiling keys that a user gave. A given value is kept or refused, never changed. */
final class TilingReader {
    static final List<String> KEYS = List.of(
            "strategy",
            "base_m",
            "base_n",
            "base_k",
            "l1_ka",
            "l1_kb",
            "l1_buffers",
            "l0_buffers",
            "l0c_buffers",
            "unit_flag");

    private static final int MAX_EXTENT = 1 << 20;
    private static final int MAX_SLOTS = 16;

    /** The default L0 step takes 128 bytes of K, and an L1 slot four such steps, or eight for A on 910B. */
    private static final int STEP_BITS = 1024;

    private final Fields keys;
    private final Chip chip;
    private final MatmulShape shape;
    private final int baseM;
    private final int baseN;
    private final int l1Buffers;
    private final int l0Buffers;

    TilingReader(Fields keys, Chip chip, MatmulShape shape) {
        if (keys.has("base_m") != keys.has("base_n")) {
            throw keys.error(keys.has("base_m") ? "base_m" : "base_n", "base_m and base_n come together");
        }
        keys.get("strategy").ifPresent(strategy -> strategy.asChoice(Map.of("plain", true)));
        this.keys = keys;
        this.chip = chip;
        this.shape = shape;
        this.baseM = extent("base_m").orElse(chip.family() == Family.ASCEND950 ? 256 : 128);
        this.baseN = extent("base_n").orElse(256);
        this.l1Buffers = slots("l1_buffers").orElse(2);
        this.l0Buffers = slots("l0_buffers").orElse(2);
    }

    Tiling read() {
        int baseK = extent("base_k").orElseGet(this::defaultBaseK);
        requireRoom("base_m", "A", "L0A", Figure.L0A_SIZE, l0Buffers, operandBytes(baseM, baseK));
        requireRoom("base_n", "B", "L0B", Figure.L0B_SIZE, l0Buffers, operandBytes(baseN, baseK));

        long accumulator = CubeCore.accumulatorBytes(baseM, baseN);
        boolean twoFit = 2 * accumulator <= chip.bytes(Figure.L0C_SIZE);
        int l0cBuffers = slots("l0c_buffers").orElse(twoFit ? 2 : 1);
        requireRoom("base_m", "C", "L0C", Figure.L0C_SIZE, l0cBuffers, accumulator);

        int l1Ka = l1Extent("l1_ka", chip.family() == Family.ASCEND950 ? 4 : 8, baseK);
        int l1Kb = l1Extent("l1_kb", 4, baseK);
        while (l1Buffers * l1SlotBytes(l1Ka, l1Kb) > chip.bytes(Figure.L1_SIZE)) {
            boolean shrinkA = !keys.has("l1_ka") && l1Ka > baseK;
            boolean shrinkB = !keys.has("l1_kb") && l1Kb > baseK;
            if (!shrinkA && !shrinkB) {
                break;
            }
            int longest = Math.max(shrinkA ? l1Ka : 0, shrinkB ? l1Kb : 0);
            l1Ka -= shrinkA && l1Ka == longest ? baseK : 0;
            l1Kb -= shrinkB && l1Kb == longest ? baseK : 0;
        }
        requireRoom(
                keys.has("l1_ka") ? "l1_ka" : "l1_kb",
                "A and B",
                "L1",
                Figure.L1_SIZE,
                l1Buffers,
                l1SlotBytes(l1Ka, l1Kb));

        return new Tiling(
                baseM,
                baseN,
                baseK,
                l1Ka,
                l1Kb,
                l1Buffers,
                l0Buffers,
                l0cBuffers,
                keys.flag("unit_flag").orElse(!twoFit),
                TileOrders.read(keys, shape.m(), shape.n()).orElseGet(RowMajor::new),
                Operands.readBypass(keys, MatmulOp.ROLES).orElse(Set.of()));
    }

    private int defaultBaseK() {
        int baseK = STEP_BITS / shape.type().bits();
        while (baseK > CubeCore.blockDepth(shape.type()) && !suits(baseK)) {
            baseK /= 2;
        }
        return baseK;
    }

    private boolean suits(int baseK) {
        return l0Buffers * operandBytes(baseM, baseK) <= chip.bytes(Figure.L0A_SIZE)
                && l0Buffers * operandBytes(baseN, baseK) <= chip.bytes(Figure.L0B_SIZE)
                && extent("l1_ka").orElse(0) % baseK == 0
                && extent("l1_kb").orElse(0) % baseK == 0;
    }

    private int l1Extent(String key, int defaultSteps, int baseK) {
        int fallback = Math.max(
                baseK, Ints.down(defaultSteps * STEP_BITS / shape.type().bits(), baseK));
        int extent = extent(key).orElse(fallback);
        if (extent % baseK != 0) {
            throw keys.error(key, extent + " is not a multiple of base_k, " + baseK);
        }
        return extent;
    }

    private long l1SlotBytes(int l1Ka, int l1Kb) {
        return operandBytes(baseM, l1Ka) + operandBytes(baseN, l1Kb);
    }

    private long operandBytes(int side, int k) {
        return CubeCore.operandBytes(side, k, shape.type());
    }

    private void requireRoom(String key, String tile, String buffer, Figure size, int slots, long needed) {
        long available = chip.bytes(size) / slots;
        if (needed > available) {
            throw keys.error(
                    key,
                    "the tile of " + tile + " overflows " + buffer + ": it needs " + bytes(needed) + ", and "
                            + bytes(available) + " are available"
                            + (slots > 1 ? " in each of " + slots + " slots" : ""));
        }
    }

    private static String bytes(long bytes) {
        return Quantity.CAPACITY.format((double) bytes) + " (" + bytes + " bytes)";
    }

    private Optional<Integer> extent(String key) {
        return keys.integer(key, 1, MAX_EXTENT);
    }

    private Optional<Integer> slots(String key) {
        return keys.integer(key, 1, MAX_SLOTS);
    }
}
