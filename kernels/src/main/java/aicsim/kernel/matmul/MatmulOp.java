package aicsim.kernel.matmul;

import static aicsim.kernel.KernelKeys.CORES;
import static aicsim.kernel.KernelKeys.L2;
import static aicsim.kernel.KernelKeys.TENSOR_A;
import static aicsim.kernel.KernelKeys.TENSOR_B;
import static aicsim.kernel.KernelKeys.TENSOR_C;

import aicsim.hardware.chip.DataType;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Names;
import aicsim.input.Type;
import aicsim.input.Value;
import aicsim.kernel.Draw;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Op;
import aicsim.kernel.Operands;
import aicsim.kernel.Target;
import aicsim.kernel.VectorFunction;
import aicsim.kernel.matmul.library.Problem;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.spec.TilingKeys;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** {@code op: matmul}. */
public final class MatmulOp implements Op {
    private static final Type<Boolean> IS_BLOCKED = Type.choice(
                    new TreeMap<>(Map.of("nd", false, "format_nd", false, "nz", true, "fractal_nz", true)))
            .describedAs("`nd`, `nz`")
            .speltBy(blocked -> blocked ? "nz" : "nd");
    private static final Type<Optional<VectorFunction>> FUNCTION_OR_NONE = Type.of(
                    MatmulOp::function, "a function, or `none`", Type.json("string"))
            .speltBy(
                    function -> function.map(VectorFunction.Written.TYPE::spell).orElse("none"));

    private static final KeyTable TABLE = new KeyTable("matmul");
    public static final Key<Long> M =
            TABLE.optional("m", KernelKeys.SIZE, "required, unless `group_list` is a list", "Rows of A and C");
    public static final Key<Long> N =
            TABLE.optional("n", KernelKeys.SIZE, "required, unless `tiling` has it", "Columns of B and C");
    public static final Key<Long> K =
            TABLE.optional("k", KernelKeys.SIZE, "required, unless `tiling` has it", "Columns of A, and rows of B");
    public static final Key<Long> BATCH = TABLE.withDefault("batch", KernelKeys.SIZE, 1L, "Independent products");
    public static final Key<Optional<Side>> BROADCAST =
            TABLE.withDefault("broadcast", Side.OR_NONE, Optional.empty(), "The operand that all batches share");
    public static final Key<DataType> DTYPE =
            TABLE.withDefault("dtype", KernelKeys.DATA_TYPE, DataType.BF16, "What Cube multiplies");
    public static final Key<DataType> DTYPE_B = TABLE.optional(
            "dtype_b", KernelKeys.DATA_TYPE, "`dtype`", "A narrower type for B, which the vector cores convert");
    public static final Key<DataType> DTYPE_OUT = TABLE.optional(
            "dtype_out",
            KernelKeys.DATA_TYPE,
            "`dtype`, or `bf16` if that has under 16 bits",
            "The type of C. Fixpipe casts or dequantises at no cost.");
    public static final Key<Boolean> TRANS_A = TABLE.withDefault("trans_a", Type.FLAG, false, "A is stored [k,m]");
    public static final Key<Boolean> TRANS_B = TABLE.withDefault("trans_b", Type.FLAG, false, "B is stored [n,k]");
    public static final Key<Boolean> FORMAT_B = TABLE.withDefault(
            "format_b", IS_BLOCKED, false, "`nz`: B is stored in Cube's blocks, so a load has no rows to pay for");
    public static final Key<List<Integer>> GROUP_LIST =
            TABLE.optional("group_list", GroupList.TYPE, "", "The rows of each expert, which has a B of its own");
    static final Key<GroupList.Kind> GROUP_LIST_TYPE = TABLE.withDefault(
            "group_list_type",
            Type.choice(GroupList.Kind.class),
            GroupList.Kind.COUNTS,
            "`totals`: the list has running totals");
    public static final Key<Optional<VectorFunction>> EPILOGUE = TABLE.withDefault(
            "epilogue",
            FUNCTION_OR_NONE,
            Optional.empty(),
            "A [vector function](vector.md) that needs no whole rows, applied to C. `add` and `mul` read a second tensor like C; `swiglu` halves C's columns.");

    static {
        TABLE.including(List.of(CORES, L2, TENSOR_A, TENSOR_B, TENSOR_C)).including(TilingKeys.TABLE.keys());
    }

    @Override
    public String name() {
        return "matmul";
    }

    @Override
    public KeyTable keys() {
        return TABLE;
    }

    @Override
    public Matmul plan(Fields keys, Target target) {
        MatmulShape shape = ShapeReader.read(keys, target.chip());
        Target narrowed = target.narrowedBy(keys);
        TilingReader.Reasoned chosen = TilingReader.read(keys, new Problem(shape, narrowed));
        Tiling tiling = chosen.tiling();
        Matmul matmul = new Matmul(shape, tiling, chosen.reason(), narrowed, new Operands(keys, tiling.bypass()));
        if (matmul.schedule().partials() > Integer.MAX_VALUE) {
            throw keys.error(TilingKeys.SPLIT_K, "gives more partial sums than the limit of " + Integer.MAX_VALUE);
        }
        return matmul;
    }

    @Override
    public Optional<Draw> draw(Value value) {
        return value.key().equals(GROUP_LIST.name()) && value.isMapping()
                ? Optional.of(new ExpertLoads(value))
                : Optional.empty();
    }

    private static Optional<VectorFunction> function(Value name) {
        return Names.lower(name.asText()).equals("none") ? Optional.empty() : Optional.of(VectorFunction.read(name));
    }
}
