package aicsim.kernel.matmul;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.kernel.Extents;
import aicsim.kernel.Kernel;
import aicsim.kernel.VectorFunction;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads the keys that say what a matmul computes. */
final class ShapeReader {
    static final List<String> KEYS = List.of(
            "m",
            "n",
            "k",
            "batch",
            "broadcast",
            "dtype",
            "dtype_b",
            "dtype_out",
            "trans_a",
            "trans_b",
            "format_b",
            "group_list",
            "group_list_type",
            "epilogue");

    private static final Map<String, Boolean> IS_BLOCKED =
            new TreeMap<>(Map.of("nd", false, "format_nd", false, "nz", true, "fractal_nz", true));

    private ShapeReader() {}

    static MatmulShape read(Fields keys, Chip chip) {
        DataType type = Extents.cubeType(keys, chip);
        int batch = keys.integer("batch", 1, Kernel.MAX_SIZE).orElse(1);
        IntList groups = GroupList.read(keys);
        if (batch > 1 && !groups.isEmpty()) {
            throw keys.error("batch", "a matmul has a batch or a group_list, not both");
        }
        int m = groups.isEmpty()
                ? keys.require("m").asInt(1, Kernel.MAX_SIZE)
                : groups.intStream().sum();
        int n = keys.require("n").asInt(1, Kernel.MAX_SIZE);
        return new MatmulShape(
                batch,
                m,
                n,
                keys.require("k").asInt(1, Kernel.MAX_SIZE),
                type,
                keys.get("dtype_b").map(value -> weightType(value, type)).orElse(type),
                keys.get("dtype_out").map(DataType::read).orElse(type.bits() < 16 ? DataType.BF16 : type),
                keys.flag("trans_a").orElse(false),
                keys.flag("trans_b").orElse(false),
                keys.get("format_b").map(format -> format.asChoice(IS_BLOCKED)).orElse(false),
                keys.get("broadcast").flatMap(Side::read).filter(side -> batch > 1),
                groups,
                keys.get("epilogue").flatMap(value -> epilogue(value, n)));
    }

    private static DataType weightType(Value value, DataType type) {
        DataType weights = DataType.read(value);
        if (weights != type && weights.bits() >= type.bits()) {
            throw value.error("must be dtype, " + type + ", or a narrower type, not " + weights);
        }
        if (type.isMicroscaled() && !weights.isMicroscaled()) {
            throw value.error(weights + " has no MX scales, which Cube needs with " + type);
        }
        return weights;
    }

    private static Optional<VectorFunction> epilogue(Value value, int n) {
        if (Names.lower(value.asText()).equals("none")) {
            return Optional.empty();
        }
        VectorFunction function = VectorFunction.read(value);
        if (function.rowReductions() > 0) {
            throw value.error(
                    Names.of(function) + " needs whole rows, which a tile lacks; run it next, as 'op: vector'");
        }
        if (function == VectorFunction.SWIGLU && n % 2 != 0) {
            throw value.error("swiglu takes columns in pairs, so n must be even, not " + n);
        }
        return Optional.of(function);
    }
}
