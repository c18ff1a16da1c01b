package aicsim.kernel;

import aicsim.hardware.chip.DataType;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Names;
import aicsim.input.Type;
import aicsim.input.Value;
import java.util.List;
import java.util.regex.Pattern;

/** The words in which a vector function is defined, by a row of the table or by a scenario. */
final class VectorFunctionKeys {
    private static final Pattern WORD = Pattern.compile("[a-z][a-z0-9_]{0,39}");
    private static final int MAX_OPERANDS = 16;
    private static final Type<Integer> STEPS = Type.whole(0, 1000);
    private static final Type<List<VectorOperand>> OPERANDS =
            Type.of(VectorFunctionKeys::operands, "names, each with a shape and perhaps a type", Type.json("object"));

    static final KeyTable TABLE = new KeyTable("function");
    static final Key<String> NAME = TABLE.withDefault(
            "name",
            Type.of(name -> word(name.asText(), name), "a word", Type.json("string")),
            "custom",
            "What results and traces call it");
    static final Key<List<VectorOperand>> INPUTS =
            TABLE.optional("inputs", OPERANDS, "`{a: whole}`", "What it reads; `{}` if it only writes");
    static final Key<List<VectorOperand>> OUTPUTS = TABLE.optional(
            "outputs",
            OPERANDS,
            "`{c: whole}`",
            "What it writes. The first is the result, of type `dtype_out`. One with an input's name overwrites that input.");
    static final Key<Integer> ARITHMETIC = TABLE.withDefault(
            "arithmetic", STEPS, 0, "Steps such as add, multiply and maximum, for each of the `m` × `n` elements");
    static final Key<Integer> TRANSCENDENTAL =
            TABLE.withDefault("transcendental", STEPS, 0, "The same for exp, ln, sqrt and divide");
    static final Key<Integer> REDUCTIONS =
            TABLE.withDefault("reductions", STEPS, 0, "How often each row is reduced to one number");
    static final Key<Integer> PASSES = TABLE.optional(
            "passes",
            Type.whole(1, 16),
            "2 if it reduces rows and writes whole ones, otherwise 1",
            "How often a reduced row is read if it is longer than a tile");
    static final Key<Long> MERGES_ROWS_TO = TABLE.withDefault(
            "merges_rows_to",
            Type.wholeLong(0, Kernel.MAX_SIZE),
            0L,
            "Rows up to this length are reduced together. Each reduction of a longer row passes through the scalar unit.");
    static final Key<Boolean> PACKS_ROWS =
            TABLE.withDefault("packs_rows", Type.FLAG, false, "Rows of up to half a register share registers");
    static final Key<Boolean> FP32 =
            TABLE.withDefault("fp32", Type.FLAG, true, "`false`: it computes in the widest type of its operands");
    static final Key<DataType> DTYPE =
            TABLE.withDefault("dtype", KernelKeys.DATA_TYPE, DataType.BF16, "The kernel's default `dtype`");
    static final Key<DataType> DTYPE_OUT =
            TABLE.optional("dtype_out", KernelKeys.DATA_TYPE, "as the input", "The kernel's default `dtype_out`");

    private VectorFunctionKeys() {}

    private static List<VectorOperand> operands(Value written) {
        Fields shapes = written.asFields();
        if (shapes.keys().size() > MAX_OPERANDS) {
            throw written.error("more than the limit of " + MAX_OPERANDS + " operands");
        }
        return shapes.keys().stream()
                .map(shapes::require)
                .map(shape -> VectorOperand.read(word(shape.key(), written), shape))
                .toList();
    }

    private static String word(String text, Value where) {
        if (!WORD.matcher(text).matches()) {
            throw where.error(
                    "a name is up to 40 small letters, digits and '_', from a letter on; not " + Names.quote(text));
        }
        return text;
    }
}
