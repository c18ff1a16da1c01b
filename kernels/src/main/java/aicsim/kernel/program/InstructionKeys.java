package aicsim.kernel.program;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.DataType;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Type;
import aicsim.input.Value;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.VectorFunction;
import java.util.List;
import java.util.Map;

/** The keys of a program's instructions. Each instruction has one verb, which holds its main argument. */
final class InstructionKeys {
    static final KeyTable TABLE = new KeyTable("instruction");
    static final Type<Value> LIST = Type.asWritten("a list of instructions", Map.of("type", "array", "items", TABLE));
    private static final Type<Value> NAME = Type.asWritten("a name", Type.TEXT.schema());
    private static final Type<Value> TRUTH = Type.asWritten("a formula", Type.json("string", "integer", "boolean"));

    static final Key<Value> LOAD = TABLE.optional(
            "load",
            NAME,
            "",
            "Loads a tile of this tensor, on `mte2` or `vector_mte2`. It takes `tile`, and `bytes`, or `m` and `n`, as the tensor is sized.");
    static final Key<Value> STORE = TABLE.optional("store", NAME, "", "Likewise stores one, on `fixpipe` or `mte3`");
    static final Key<OnChipWork.Destination> COPY = TABLE.optional(
            "copy",
            Type.choice(OnChipWork.Destination.class),
            "",
            "Copies `bytes` to this buffer: to `l0a` or `l0b` on `mte1`; on 950 also to `l1` on `mte3`, and to `ub` on `fixpipe`, as fp32 of which half goes to each vector core");
    static final Key<Value> MMAD =
            TABLE.optional("mmad", NAME.describedAs("MxNxK"), "", "Multiplies in `dtype`, on `cube`");
    static final Key<VectorFunction> COMPUTE = TABLE.optional(
            "compute",
            VectorFunction.Written.TYPE,
            "",
            "Applies a [function](vector.md), built in or your own, on `vector`: to `m` rows of `n`, or without its reductions to `elements`. It takes `dtype` and `dtype_out`.");
    static final Key<PipeKind> BUSY =
            TABLE.optional("busy", CoreKind.PIPE_OR_SCALAR, "", "Holds it for `cycles` or `time`");
    static final Key<Value> SET = TABLE.optional("set", NAME, "", "Sets this flag, on its pipe `from`");
    static final Key<Value> WAIT = TABLE.optional("wait", NAME, "", "Waits for it, on its pipe `to`");
    static final Key<String> BARRIER = TABLE.optional(
            "barrier",
            Type.choice(Map.of("all", "all")),
            "",
            "Every core waits until the earlier instructions of all cores have ended");
    static final Key<Value> LOOP = TABLE.optional("loop", formula("0 or more"), "", "Runs `do` so many times");
    static final Key<Value> WHEN = TABLE.optional("when", TRUTH, "", "Runs `do` unless this is 0");
    static final Key<Value> CALL = TABLE.optional("call", NAME, "", "Runs this list of `define`");

    static final Key<Value> DO = TABLE.optional("do", LIST, "", "The body of a `loop` or a `when`");
    static final Key<Value> AS = TABLE.optional("as", NAME, "", "What formulas call the loop's counter");
    static final Key<Fields> WITH = TABLE.optional(
            "with", Type.mapping("a mapping", Type.json("object")), "", "A call's arguments: formulas or names");
    static final Key<Value> BYTES =
            TABLE.optional("bytes", formula(KernelKeys.BYTES.inWords()), "", "What a transfer or a copy moves");
    static final Key<Value> M = TABLE.optional("m", formula("1 or more"), "", "The rows of a transfer or a function");
    static final Key<Value> N = TABLE.optional("n", M.type(), "", "Its columns");
    static final Key<Value> TILE =
            TABLE.optional("tile", formula("a formula"), "the cores take them in turn", "Which tile it moves");
    static final Key<Value> ELEMENTS = TABLE.optional("elements", M.type(), "", "How many a function puts out");
    static final Key<DataType> DTYPE = TABLE.withDefault("dtype", KernelKeys.DATA_TYPE, DataType.BF16, "Of the inputs");
    static final Key<DataType> DTYPE_OUT =
            TABLE.optional("dtype_out", KernelKeys.DATA_TYPE, "`dtype`", "Of a function's output");
    static final Key<Value> CYCLES = TABLE.optional("cycles", LOOP.type(), "", "How long a pipe is held");
    static final Key<Value> TIME = TABLE.optional("time", formula(Type.TIME.inWords()), "", "In place of `cycles`");
    static final Key<Value> UNIT_FLAG = TABLE.optional(
            "unit_flag", TRUTH, "`false`", "Marks a tile's last MMAD, and the `store` or `copy` that trails it");
    static final Key<Value> READS = TABLE.optional(
            "reads",
            Type.asWritten("buffers, or `{BUFFER: SLOT}`", Type.json("string", "array", "object")),
            "",
            "The slots that it reads");
    static final Key<Value> WRITES = TABLE.optional("writes", READS.type(), "", "Those that it writes or updates");

    /** The keys whose value is a name, for which a call may pass another. */
    static final List<Key<?>> NAMING = List.of(LOAD, STORE, COMPUTE, SET, WAIT, DTYPE, DTYPE_OUT);

    private static Type<Value> formula(String inWords) {
        return Type.asWritten(inWords, Type.json("string", "number"));
    }

    private InstructionKeys() {}
}
