package aicsim.kernel;

import static aicsim.kernel.VectorFunctionKeys.ARITHMETIC;
import static aicsim.kernel.VectorFunctionKeys.DTYPE;
import static aicsim.kernel.VectorFunctionKeys.DTYPE_OUT;
import static aicsim.kernel.VectorFunctionKeys.FP32;
import static aicsim.kernel.VectorFunctionKeys.INPUTS;
import static aicsim.kernel.VectorFunctionKeys.MERGES_ROWS_TO;
import static aicsim.kernel.VectorFunctionKeys.NAME;
import static aicsim.kernel.VectorFunctionKeys.OUTPUTS;
import static aicsim.kernel.VectorFunctionKeys.PACKS_ROWS;
import static aicsim.kernel.VectorFunctionKeys.PASSES;
import static aicsim.kernel.VectorFunctionKeys.REDUCTIONS;
import static aicsim.kernel.VectorFunctionKeys.TRANSCENDENTAL;
import static java.util.Objects.requireNonNull;

import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.hardware.chip.VectorConstants;
import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.Type;
import aicsim.input.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A function that the vector cores apply: its operands, and the steps that each element takes. It is a row of the table, or a scenario's own. */
public final class VectorFunction {
    private static final String ALIASES = "aliases";
    private static final Map<String, VectorFunction> BY_SPELLING = table();

    /** The rows of the table. */
    public static final List<VectorFunction> ALL =
            BY_SPELLING.values().stream().distinct().toList();

    public static final VectorFunction CAST = named("cast");
    public static final VectorFunction DEQUANT = named("dequant");
    public static final VectorFunction QUANT = named("quant");
    public static final VectorFunction RMS_NORM = named("rms_norm");
    public static final VectorFunction SWIGLU = named("swiglu");

    /** Apart from the table, so that a scenario without a vector function does not wait for that to be read. */
    public static final class Written {
        /** The name of a row, or a definition. */
        public static final Type<VectorFunction> TYPE =
                Type.of(VectorFunction::read, "a function", schema()).speltBy(function -> function.spelling);

        private Written() {}

        /** The keys of a definition that count its steps. */
        public static Key<?>[] counts() {
            return new Key<?>[] {ARITHMETIC, TRANSCENDENTAL, REDUCTIONS};
        }

        private static Map<String, Object> schema() {
            List<String> rows = List.copyOf(VectorConstants.FUNCTIONS.keys());
            Map<String, Object> named = Map.of("type", List.of("string", "null"), "examples", rows);
            return Map.of("anyOf", List.of(named, VectorFunctionKeys.TABLE));
        }
    }

    private final String name;
    private final Object spelling;
    private final List<VectorOperand> inputs;
    private final List<VectorOperand> outputs;
    private final int arithmetic;
    private final int transcendental;
    private final int reductions;
    private final int passes;
    private final long mergesRowsTo;
    private final boolean packsRows;
    private final boolean inFp32;
    private final DataType usualInput;
    private final Optional<DataType> usualOutput;

    private VectorFunction(String name, Object spelling, Fields keys) {
        keys.allowOnly(VectorFunctionKeys.TABLE);
        this.name = name;
        this.spelling = spelling;
        this.inputs = keys.get(INPUTS).orElse(List.of(VectorOperand.whole("a")));
        this.outputs = keys.get(OUTPUTS).orElse(List.of(VectorOperand.whole("c")));
        this.arithmetic = keys.read(ARITHMETIC);
        this.transcendental = keys.read(TRANSCENDENTAL);
        this.reductions = keys.read(REDUCTIONS);
        this.passes = reductions == 0 ? 1 : keys.get(PASSES).orElse(streams(outputs) > 0 ? 2 : 1);
        this.mergesRowsTo = reductions == 0 ? 0 : keys.read(MERGES_ROWS_TO);
        this.packsRows = keys.read(PACKS_ROWS);
        this.inFp32 = keys.read(FP32);
        this.usualInput = keys.read(DTYPE);
        this.usualOutput = keys.get(DTYPE_OUT);

        if (outputs.isEmpty()) {
            throw keys.error(OUTPUTS, "a function writes at least one");
        }
        if (streams(inputs) + streams(outputs) == 0) {
            throw keys.error(INPUTS, "some input or output must be whole, or halves");
        }
        if (reductions > 0 && streams(inputs) == 0) {
            throw keys.error(REDUCTIONS, "there are no rows to reduce without an input that is whole, or halves");
        }
    }

    /** The row of the table that has this name. */
    public static VectorFunction named(String name) {
        return requireNonNull(BY_SPELLING.get(name), name);
    }

    /** A row's name, one of its aliases, or a definition, which a table's cell gives as text. */
    public static VectorFunction read(Value written) {
        Value value = written.isText() ? Documents.structured(written) : written;
        if (!value.isMapping()) {
            return value.asChoice(BY_SPELLING);
        }
        Fields keys = value.asFields();
        String name = keys.read(NAME);
        if (BY_SPELLING.containsKey(name)) {
            throw keys.error(NAME, name + " is built in; give yours another name");
        }
        return new VectorFunction(name, value.toPlain(), keys);
    }

    private static Map<String, VectorFunction> table() {
        Map<String, VectorFunction> functions = new LinkedHashMap<>();
        for (Value row : VectorConstants.FUNCTIONS.values()) {
            Fields keys = row.asFields();
            VectorFunction function =
                    new VectorFunction(row.key(), row.key(), keys.without(List.of(ALIASES, VectorConstants.FITTED)));
            functions.put(row.key(), function);
            keys.get(ALIASES)
                    .ifPresent(names -> names.asList().forEach(alias -> functions.put(alias.asText(), function)));
        }
        return functions;
    }

    private static int streams(List<VectorOperand> operands) {
        return operands.stream().mapToInt(VectorOperand::streams).sum();
    }

    public List<VectorOperand> reads() {
        return inputs;
    }

    /** The first is the result. */
    public List<VectorOperand> writes() {
        return outputs;
    }

    /** The elements that it reads for each of the m x n, broadcasts apart. */
    public int inputs() {
        return streams(inputs);
    }

    /** Whether an input has two halves, which make one output. */
    public boolean joinsHalves() {
        return inputs.stream().anyMatch(input -> input.shape() == VectorOperand.Shape.HALVES);
    }

    /** How many times it reduces each row to one number. A function that does needs whole rows. */
    public int rowReductions() {
        return reductions;
    }

    /** How many times it reads a row that it reduces, if the row is longer than a tile. */
    public int passes() {
        return passes;
    }

    /** How many numbers of a row of this length pass from Vector to the scalar unit, and back. */
    public int roundTrips(long rowLength) {
        return rowLength > mergesRowsTo ? reductions : 0;
    }

    /** Whether short rows share a register. */
    public boolean packsRows() {
        return packsRows;
    }

    /** Whether it has any step besides the conversion of types. */
    public boolean computes() {
        return arithmetic + transcendental + reductions > 0;
    }

    public DataType usualInput() {
        return usualInput;
    }

    /** A function that only converts goes to fp32 from 16 bits, and otherwise to bf16. */
    public DataType usualOutput(DataType in) {
        DataType other = in.bits() == Short.SIZE ? DataType.FP32 : DataType.BF16;
        return usualOutput.orElse(computes() || inputs.isEmpty() ? in : other);
    }

    /** The width in which it asks to compute, given the type of each element that is read and written for one. */
    public int workingBits(List<DataType> streams) {
        return inFp32
                ? Float.SIZE
                : streams.stream().mapToInt(DataType::bits).max().orElseThrow();
    }

    /** The steps for each element, with such streams. A family that cannot compute in their type goes through fp32. */
    public VectorSteps steps(Family family, List<DataType> streams) {
        boolean lacksType = computes() && !family.computesInBf16() && streams.contains(DataType.BF16);
        int bits = lacksType ? Float.SIZE : workingBits(streams);
        int casts = (int) streams.stream().filter(type -> type.bits() != bits).count();
        return new VectorSteps(family, bits, arithmetic, transcendental, computes() ? casts : Math.max(1, casts));
    }

    /** Data-sheet cycles for each output element on one vector core, from one type to another, with the steps fused. */
    public double cyclesPerElement(Family family, DataType in, DataType out) {
        return steps(family, in, out).cyclesPerElement(true, 0);
    }

    /** The same for a row, which takes whole registers, and its reductions across their lanes. */
    public double cyclesPerRow(Family family, DataType in, DataType out, long length) {
        VectorSteps steps = steps(family, in, out);
        return steps.cyclesPerRow(length, steps.cyclesPerElement(true, 0), reductions);
    }

    private VectorSteps steps(Family family, DataType in, DataType out) {
        List<DataType> streams = new ArrayList<>(Collections.nCopies(inputs(), in));
        streams.addAll(Collections.nCopies(streams(outputs), out));
        return steps(family, streams);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof VectorFunction function && spelling.equals(function.spelling);
    }

    @Override
    public int hashCode() {
        return spelling.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
