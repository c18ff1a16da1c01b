package aicsim.kernel.vector;

import static aicsim.kernel.KernelKeys.BYPASS;

import aicsim.hardware.chip.DataType;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Type;
import aicsim.kernel.Kernel;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Op;
import aicsim.kernel.Operands;
import aicsim.kernel.Target;
import aicsim.kernel.VectorFunction;
import aicsim.kernel.VectorOperand;
import java.util.Set;

/** {@code op: vector}. */
public final class VectorFunctionOp implements Op {
    private static final KeyTable TABLE = new KeyTable("vector");
    public static final Key<VectorFunction> FN = TABLE.required(
            "fn", VectorFunction.Written.TYPE, "A function of the next table, or [your own](#your-own-function)");
    static final Key<Long> BATCH = TABLE.withDefault("batch", KernelKeys.SIZE, 1L, "So many matrices");
    public static final Key<Long> M = TABLE.required("m", KernelKeys.LONG_SIZE, "Rows of the output");
    public static final Key<Long> N = TABLE.required("n", KernelKeys.LONG_SIZE, "Columns of the output");
    static final Key<VectorShape.Axis> AXIS = TABLE.withDefault(
            "axis",
            Type.choice(VectorShape.Axis.class),
            VectorShape.Axis.N,
            "The side that `softmax` or `quant` reduces. For an inner axis of a tensor, give `axis: m`, the axes before it as `batch` and those after it as `n`.");
    public static final Key<DataType> DTYPE =
            TABLE.optional("dtype", KernelKeys.DATA_TYPE, "see the next table", "Of the inputs");
    public static final Key<DataType> DTYPE_OUT =
            TABLE.optional("dtype_out", KernelKeys.DATA_TYPE, "see the next table", "Of the result");
    public static final Key<VectorOperand> INPUT_B = TABLE.optional(
            "input_b",
            Type.of(
                            value -> VectorOperand.read("b", value),
                            "`whole`, `row`, `column` or `scalar`, and perhaps a type",
                            Type.json("string"))
                    .speltBy(VectorOperand::toString),
            "`whole`",
            "For `add`, `mul` and others with whole inputs `a` and `b`: the [shape](#your-own-function) of `b`, which is broadcast unless it is whole. `whole bf16` gives it a type of its own.");
    static final long USUAL_HEAD_DIM = 128;
    public static final Key<Long> HEAD_DIM = TABLE.optional(
            "head_dim",
            Type.wholeLong(1, 4096),
            USUAL_HEAD_DIM + ", or `n` if less",
            "For `rope`: the elements of one head. `n` counts those of all heads of a token.");
    static final Key<Long> TILE_ELEMENTS = TABLE.optional(
            "tile_elements",
            KernelKeys.SIDE,
            "the most that fit and share the work evenly",
            "Elements of each operand in one slot of UB. By default an elementwise function gives each core four tiles, or tiles of about 4096 elements.");
    static final Key<Integer> UB_BUFFERS =
            TABLE.withDefault("ub_buffers", KernelKeys.SLOTS, 2, "Slots in UB; 1 switches double buffering off");
    static final Key<Boolean> FUSED = TABLE.withDefault(
            "fused",
            Type.FLAG,
            true,
            "`false`: each step is an instruction of its own, so the 950 uses one of its two issue ports");

    static {
        TABLE.including(KernelKeys.TABLE.keys());
    }

    @Override
    public String name() {
        return "vector";
    }

    @Override
    public KeyTable keys() {
        return TABLE;
    }

    @Override
    public Kernel plan(Fields keys, Target target) {
        int units = target.narrowedBy(keys).vectorCores(keys);
        VectorShape shape = VectorShape.read(keys, target.chip().family());
        VectorTiling tiling = VectorTiling.read(keys, shape, target.chip(), units);
        Set<String> bypass = keys.get(BYPASS).orElse(Set.of());
        return new VectorKernel(tiling, bypass, new Operands(keys, bypass));
    }
}
