package aicsim.kernel.matmul;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.input.Fields;
import aicsim.kernel.Kernel;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What is to be computed: {@code batch} times C[m,n] = A[m,k] × B[k,n].
 *
 * @param transA A is stored [k,m]
 * @param transB B is stored [n,k]
 * @param blockedB B is stored in NZ format
 */
public record MatmulShape(
        int batch,
        int m,
        int n,
        int k,
        DataType type,
        DataType outType,
        boolean transA,
        boolean transB,
        boolean blockedB) {
    static final List<String> KEYS =
            List.of("m", "n", "k", "batch", "dtype", "dtype_out", "trans_a", "trans_b", "format_b");

    private static final Map<String, Boolean> IS_BLOCKED =
            new TreeMap<>(Map.of("nd", false, "format_nd", false, "nz", true, "fractal_nz", true));

    static MatmulShape read(Fields keys, Chip chip) {
        DataType type = keys.get("dtype").map(DataType::read).orElse(DataType.BF16);
        if (chip.family().cubeDepth(type) == 0) {
            throw keys.error(
                    "dtype",
                    "Cube on " + chip.name() + " has no " + type + "; it has "
                            + chip.family().cubeTypes());
        }
        return new MatmulShape(
                keys.integer("batch", 1, Kernel.MAX_SIZE).orElse(1),
                keys.require("m").asInt(1, Kernel.MAX_SIZE),
                keys.require("n").asInt(1, Kernel.MAX_SIZE),
                keys.require("k").asInt(1, Kernel.MAX_SIZE),
                type,
                keys.get("dtype_out").map(DataType::read).orElse(type.bits() < 16 ? DataType.BF16 : type),
                keys.flag("trans_a").orElse(false),
                keys.flag("trans_b").orElse(false),
                keys.get("format_b").map(format -> format.asChoice(IS_BLOCKED)).orElse(false));
    }

    public double flops() {
        return 2.0 * batch * m * n * k;
    }

    @Override
    public String toString() {
        return (batch > 1 ? batch + " x " : "") + m + "x" + n + "x" + k + " " + type;
    }
}
