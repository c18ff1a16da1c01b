package aicsim.kernel.program;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.DataType;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Quantity;
import aicsim.input.Type;
import aicsim.input.Value;
import aicsim.kernel.Kernel;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.VectorFunction;
import java.util.Map;

/** The keys of a program's instructions. Each instruction has one verb, which holds its main argument. */
final class InstructionKeys {
    static final KeyTable TABLE = new KeyTable("instruction");
    static final Type<Value> LIST = Type.asWritten("a list of instructions", Map.of("type", "array", "items", TABLE));
    private static final Type<Value> NAME = Type.asWritten("a name", Type.TEXT.schema());

    static final Key<Value> LOAD = TABLE.optional(
            "load",
            NAME,
            "",
            "Loads a tile of this tensor, on `mte2` or `vector_mte2`. It takes `tile`, and `bytes`, or `m` and `n`, as the tensor is sized.");
    static final Key<Value> STORE = TABLE.optional("store", NAME, "", "Likewise stores one, on `fixpipe` or `mte3`");
    static final Key<OnChipReader.Buffer> COPY = TABLE.optional(
            "copy",
            Type.choice(OnChipReader.Buffer.class),
            "",
            "Copies `bytes` to this buffer: to `l0a` or `l0b` on `mte1`; on 950 also to `l1` on `mte3`, and to `ub` on `fixpipe`, as fp32 of which half goes to each vector core");
    static final Key<Value> MMAD =
            TABLE.optional("mmad", NAME.describedAs("MxNxK"), "", "Multiplies in `dtype`, on `cube`");
    static final Key<VectorFunction> COMPUTE = TABLE.optional(
            "compute",
            VectorFunction.Written.TYPE,
            "",
            "Applies a function of `op: vector`, without its reductions, on `vector`. It takes `elements`, `dtype` and `dtype_out`.");
    static final Key<PipeKind> BUSY =
            TABLE.optional("busy", CoreKind.PIPE, "", "Holds this pipe for `cycles` or `time`");
    static final Key<Value> SET = TABLE.optional("set", NAME, "", "Sets this flag, on its pipe `from`");
    static final Key<Value> WAIT = TABLE.optional("wait", NAME, "", "Waits for it, on its pipe `to`");
    static final Key<Long> LOOP =
            TABLE.optional("loop", Type.wholeLong(0, Kernel.MAX_SIZE), "", "Runs `do` so many times");

    static final Key<Value> DO = TABLE.optional("do", LIST, "", "The body of a loop");
    static final Key<Value> AS = TABLE.optional("as", NAME, "", "What formulas call the loop's counter");
    static final Key<Long> BYTES = TABLE.optional("bytes", KernelKeys.BYTES, "", "What a transfer or a copy moves");
    static final Key<Value> M = TABLE.optional(
            "m", Type.asWritten("up to the tensor's", KernelKeys.SIDE.schema()), "", "The rows of a transfer");
    static final Key<Value> N = TABLE.optional("n", M.type(), "", "Its columns");
    static final Key<Value> TILE =
            TABLE.optional("tile", NAME.describedAs("a formula"), "the cores take them in turn", "Which tile it moves");
    static final Key<Long> ELEMENTS = TABLE.optional("elements", KernelKeys.SIDE, "", "How many a function puts out");
    static final Key<DataType> DTYPE = TABLE.withDefault("dtype", KernelKeys.DATA_TYPE, DataType.BF16, "Of the inputs");
    static final Key<DataType> DTYPE_OUT =
            TABLE.optional("dtype_out", KernelKeys.DATA_TYPE, "`dtype`", "Of a function's output");
    static final Key<Double> CYCLES = TABLE.optional(
            "cycles", Type.measure(Quantity.NUMBER, 0, 1e18).describedAs("0 or more"), "", "How long a pipe is held");
    static final Key<Long> TIME = TABLE.optional("time", Type.TIME, "", "In place of `cycles`");

    private InstructionKeys() {}
}
