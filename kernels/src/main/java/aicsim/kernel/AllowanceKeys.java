package aicsim.kernel;

import aicsim.hardware.memory.Allowance;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Quantity;
import aicsim.input.Type;
import java.util.Optional;

/** The keys that limit what kernels may take of L2 and HBM. */
public final class AllowanceKeys {
    public static final KeyTable TABLE = new KeyTable("limits");
    public static final Key<Optional<Double>> BW_HBM_LIMIT = limit(
            TABLE,
            "bw_hbm_limit",
            KernelKeys.RATE,
            "The most that it [reads from HBM and writes to it](remedies.md#hbm) together");
    public static final Key<Double> HBM_WEIGHT = TABLE.withDefault(
            "hbm_weight",
            Type.measure(Quantity.NUMBER, 0.001, 1000),
            1.0,
            "What each of its transfers counts for in [the sharing of a full HBM](remedies.md#hbm)");
    public static final Key<Optional<Long>> L2_SIZE_LIMIT = limit(
            TABLE, "l2_size_limit", KernelKeys.bytes(0), "The most of L2 that [its data may hold](remedies.md#l2)");

    private AllowanceKeys() {}

    public static Allowance read(Fields keys) {
        return new Allowance(
                keys.read(BW_HBM_LIMIT).orElse(Allowance.ALL.hbmBytesPerSecond()),
                keys.read(HBM_WEIGHT),
                keys.read(L2_SIZE_LIMIT).orElse(Allowance.ALL.l2Bytes()));
    }

    public static <T> Key<Optional<T>> limit(KeyTable table, String name, Type<T> type, String meaning) {
        return table.withDefault(name, type.orNone(), Optional.empty(), meaning);
    }
}
