package aicsim.kernel.program;

import static aicsim.kernel.KernelKeys.BYPASS;
import static aicsim.kernel.KernelKeys.CORES;
import static aicsim.kernel.KernelKeys.L2;
import static aicsim.kernel.KernelKeys.TENSOR_A;
import static aicsim.kernel.KernelKeys.TENSOR_B;
import static aicsim.kernel.KernelKeys.TENSOR_C;

import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Type;
import aicsim.input.Value;
import aicsim.kernel.Kernel;
import aicsim.kernel.Op;
import aicsim.kernel.Target;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** {@code op: program}. */
public final class ProgramOp implements Op {
    private static final KeyTable TABLE = new KeyTable("program");
    private static final Key<Value> CUBE =
            TABLE.optional("cube", InstructionKeys.LIST, "", "What each cube core issues");
    private static final Key<Value> VECTOR =
            TABLE.optional("vector", InstructionKeys.LIST, "", "What each vector core issues");
    static final Key<Fields> PARAMS = TABLE.optional(
            "params",
            byName(Type.json("string", "integer", "boolean")),
            "",
            "Whole numbers, by name. Each may be a formula of those above it.");
    static final Key<Fields> TUNE = TABLE.optional(
            "tune",
            byName(Type.json("array", "string", "integer")),
            "",
            "By parameter, the values that a [search](tune.md) may give it");
    static final Key<Fields> DEFINE = TABLE.optional(
            "define", byName(InstructionKeys.LIST.schema()), "", "Lists of instructions for `call`, by name");
    static final Key<Fields> BUFFERS =
            TABLE.optional("buffers", byName(Buffers.TABLE), "", "The buffers that `reads` and `writes` name");
    static final Key<Fields> FLAGS = TABLE.optional("flags", byName(Flags.TABLE), "", "The flags, by name");
    static final Key<Fields> TENSORS = TABLE.optional(
            "tensors",
            byName(Map.of("anyOf", List.of(Type.json("string", "number"), DeclaredTensors.TABLE))),
            "",
            "By role: a size in bytes, or `{m, n, dtype}` or `{bytes}`, with an optional `name` to share it with other kernels. `bypass` takes these roles.");
    private static final Key<Value> TIME = TABLE.optional(
            "time", InstructionKeys.TIME.type(), "", "In place of instructions: keep Cube busy for so long");

    static {
        TABLE.including(List.of(CORES, L2, BYPASS, TENSOR_A, TENSOR_B, TENSOR_C));
    }

    private static Type<Fields> byName(Object schemaOfEach) {
        return Type.mapping("a mapping", Map.of("type", "object", "additionalProperties", schemaOfEach));
    }

    @Override
    public String name() {
        return "program";
    }

    @Override
    public KeyTable keys() {
        return TABLE;
    }

    @Override
    public Kernel plan(Fields keys, Target target) {
        if (keys.has(TIME) == (keys.has(CUBE) || keys.has(VECTOR))) {
            throw keys.error(TIME, "a program has either a time, or instructions under 'cube', 'vector' or both");
        }
        Target narrowed = target.narrowedBy(keys);
        Declarations declared = new Declarations(keys, narrowed);
        Map<CoreKind, Listing> listings = new EnumMap<>(CoreKind.class);
        keys.get(TIME)
                .ifPresent(time -> listings.put(CoreKind.CUBE, Listing.ofTime(declared.parameters.scope.picos(time))));
        for (CoreKind side : CoreKind.values()) {
            keys.get(side == CoreKind.CUBE ? CUBE : VECTOR)
                    .ifPresent(
                            list -> listings.put(side, new ListingReader(side, narrowed.chip(), declared).read(list)));
        }
        declared.setAsideUnused();
        Census census = new Census(keys.place(), declared);
        Census.Totals totals = census.take(listings, narrowed.cores());
        return new UserKernel(
                keys.place(),
                narrowed,
                RoundFinder.mark(listings, declared, narrowed.cores()),
                declared.tensors.uses(census.transfers()),
                declared.flags.all(),
                declared.parameters.knobs(),
                totals);
    }
}
