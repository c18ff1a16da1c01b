package aicsim.kernel.program;

import static aicsim.kernel.program.InstructionKeys.BUSY;
import static aicsim.kernel.program.InstructionKeys.BYTES;
import static aicsim.kernel.program.InstructionKeys.COMPUTE;
import static aicsim.kernel.program.InstructionKeys.COPY;
import static aicsim.kernel.program.InstructionKeys.CYCLES;
import static aicsim.kernel.program.InstructionKeys.DTYPE;
import static aicsim.kernel.program.InstructionKeys.DTYPE_OUT;
import static aicsim.kernel.program.InstructionKeys.ELEMENTS;
import static aicsim.kernel.program.InstructionKeys.M;
import static aicsim.kernel.program.InstructionKeys.MMAD;
import static aicsim.kernel.program.InstructionKeys.N;
import static aicsim.kernel.program.InstructionKeys.TILE;
import static aicsim.kernel.program.InstructionKeys.TIME;

import aicsim.core.Picos;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.DataType;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.input.Value;
import aicsim.kernel.Extents;
import aicsim.kernel.Kernel;
import aicsim.kernel.VectorFunction;
import aicsim.kernel.program.formula.Formula;
import aicsim.kernel.program.formula.Scope;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the sizes of one instruction into its {@link Work}. */
record WorkReader(Fields keys, Scope scope, Room room) {
    private static final Pattern PLAIN_SHAPE = Pattern.compile("[0-9]+(\\h*[xX×*]\\h*[0-9]+){2}");
    private static final Pattern BETWEEN_NUMBERS = Pattern.compile("[xX×*]");

    /** In formulas, {@code *} multiplies and {@code x} may be part of a name. */
    private static final Pattern BETWEEN_FORMULAS = Pattern.compile("\\h[xX]\\h|×");

    private static final int LONGEST_SIDE = 999_999;
    private static final long MOST_CYCLES = 1_000_000_000_000_000_000L;

    /** A transfer is sized as its tensor is. */
    Work move(DeclaredTensors.Spec tensor, Value role, boolean isStore, Storage onChip) {
        if (tensor.inBytes() ? keys.has(M) || keys.has(N) : keys.has(BYTES)) {
            throw role.error(tensor.role() + " is sized by " + (tensor.inBytes() ? "bytes" : "m and n")
                    + ", and so must its transfers be");
        }
        if (isStore) {
            room.requireWritesOnly(Storage.GM, "a store");
        }
        Formula rows = tensor.inBytes() ? Formula.of(role, 1) : scope.whole(keys.read(M), 1, Extents.MAX_ELEMENTS);
        Formula columns =
                tensor.inBytes() ? scope.bytes(keys.read(BYTES)) : scope.whole(keys.read(N), 1, Extents.MAX_ELEMENTS);
        return new Move(tensor, isStore, rows, columns, keys.get(TILE).map(scope::whole), onChip, room);
    }

    Work copy() {
        OnChipWork.Destination to = keys.read(COPY);
        room.requireWritesOnly(to.into, "this copy");
        return new OnChipWork.LocalCopy(to, scope.bytes(keys.read(BYTES)), room);
    }

    Work mmad() {
        Value shape = keys.read(MMAD);
        String text = shape.isText() ? shape.asText() : "";
        boolean isPlain = PLAIN_SHAPE.matcher(text).matches();
        List<Value> parts = (isPlain ? BETWEEN_NUMBERS : BETWEEN_FORMULAS)
                .splitAsStream(text)
                .map(side -> Value.text(shape.place(), shape.key(), side))
                .toList();
        if (parts.size() != 3 || parts.stream().anyMatch(side -> side.asText().matches("0*"))) {
            throw shape.error("expected MxNxK, such as 128x256x64 or 'rows x 256 x 64', not "
                    + (shape.isText() ? Names.quote(text) : "a list or a mapping"));
        }
        List<Formula> sides =
                parts.stream().map(side -> scope.whole(side, 1, LONGEST_SIDE)).toList();
        DataType type = Extents.cubeType(keys, DTYPE, room.chip());
        return new OnChipWork.Mmad(sides.get(0), sides.get(1), sides.get(2), type, room);
    }

    /** A function that is defined here may count its steps by the parameters. */
    Work compute(Scope parameters) {
        if (keys.has(ELEMENTS) == (keys.has(M) || keys.has(N))) {
            throw keys.error(COMPUTE, "give either elements, or m and n");
        }
        Optional<Formula> rows = keys.has(ELEMENTS) ? Optional.empty() : Optional.of(side(keys.read(M)));
        Formula length = side(keys.read(rows.isPresent() ? N : ELEMENTS));
        DataType in = keys.read(DTYPE);
        Value written = keys.require(COMPUTE.name());
        Fields settled = written.isMapping()
                ? keys.with(parameters
                        .settled(written.asFields(), VectorFunction.Written.counts())
                        .toValue())
                : keys;
        return new OnChipWork.Compute(
                settled.read(COMPUTE), rows, length, in, keys.get(DTYPE_OUT).orElse(in), room);
    }

    private Formula side(Value text) {
        return scope.whole(text, 1, Kernel.MAX_SIZE);
    }

    /** Cycles that are written as a number may have a fraction. */
    Work busy(PipeKind pipe) {
        if (keys.has(CYCLES) == keys.has(TIME)) {
            throw keys.error(BUSY, "give either cycles or time");
        }
        if (keys.has(TIME)) {
            return new OnChipWork.Busy(pipe, scope.picos(keys.read(TIME)), 1);
        }
        Value cycles = keys.read(CYCLES);
        double picosPerCycle = room.chip().picosPerCycle();
        if (Scope.isPlain(cycles)) {
            long picos = Picos.roundUp(cycles.as(Quantity.NUMBER, 0, (double) MOST_CYCLES) * picosPerCycle);
            return new OnChipWork.Busy(pipe, Formula.of(cycles, picos), 1);
        }
        return new OnChipWork.Busy(pipe, scope.whole(cycles, 0, MOST_CYCLES), picosPerCycle);
    }
}
