package aicsim.kernel.program;

import static aicsim.kernel.program.InstructionKeys.BUSY;
import static aicsim.kernel.program.InstructionKeys.BYTES;
import static aicsim.kernel.program.InstructionKeys.COMPUTE;
import static aicsim.kernel.program.InstructionKeys.COPY;
import static aicsim.kernel.program.InstructionKeys.CYCLES;
import static aicsim.kernel.program.InstructionKeys.DTYPE;
import static aicsim.kernel.program.InstructionKeys.DTYPE_OUT;
import static aicsim.kernel.program.InstructionKeys.ELEMENTS;
import static aicsim.kernel.program.InstructionKeys.MMAD;
import static aicsim.kernel.program.InstructionKeys.TIME;

import aicsim.core.Picos;
import aicsim.core.pipe.Instruction;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Figure;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.kernel.Extents;
import aicsim.kernel.VectorFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the instructions that stay inside an AI Core. Each becomes a way to make it for a unit. */
final class OnChipReader {
    private static final Pattern SHAPE =
            Pattern.compile("([0-9]{1,6})\\h*[xX×*]\\h*([0-9]{1,6})\\h*[xX×*]\\h*([0-9]{1,6})");

    /** Where an on-chip copy goes. */
    enum Buffer {
        L0A(PipeKind.MTE1, Figure.L0A_SIZE),
        L0B(PipeKind.MTE1, Figure.L0B_SIZE),
        UB(PipeKind.FIXPIPE, Figure.L0C_SIZE),
        L1(PipeKind.MTE3, Figure.UB_SIZE);

        final PipeKind pipe;

        /** The smaller end of the copy. */
        final Figure limit;

        Buffer(PipeKind pipe, Figure limit) {
            this.pipe = pipe;
            this.limit = limit;
        }
    }

    private final CoreKind side;
    private final Chip chip;
    private double flops;
    private double cubeSecondsAtPeak;

    OnChipReader(CoreKind side, Chip chip) {
        this.side = side;
        this.chip = chip;
    }

    double flops() {
        return flops;
    }

    double cubeSecondsAtPeak() {
        return cubeSecondsAtPeak;
    }

    Function<UnitState, Instruction> copy(Value to, Fields keys) {
        Buffer buffer = keys.read(COPY);
        side.requirePipe(buffer.pipe, to, "a copy to " + buffer + " runs on");
        if (buffer.pipe != PipeKind.MTE1 && !chip.family().linksCubeAndVector()) {
            throw to.error(chip.name() + " has no path between its cube and vector cores; store and load instead");
        }
        long bytes = keys.read(BYTES);
        Extents.requireRoom(keys, BYTES, "this copy", bytes, chip, buffer.limit);
        return unit -> switch (buffer) {
            case L0A -> unit.cube().copyToL0a(bytes);
            case L0B -> unit.cube().copyToL0b(bytes);
            case UB ->
                unit.cube().copyToUb(Ints.ceilDiv(bytes, Float.BYTES), DataType.FP32, Chip.VECTOR_CORES_PER_CORE);
            case L1 -> unit.vector().copyToL1(bytes);
        };
    }

    Function<UnitState, Instruction> mmad(Value shape, Fields keys, double times) {
        side.requirePipe(PipeKind.CUBE, shape, "it runs on");
        Matcher sides = SHAPE.matcher(shape.asText());
        if (!sides.matches() || IntStream.of(1, 2, 3).anyMatch(i -> Integer.parseInt(sides.group(i)) == 0)) {
            throw shape.error("expected MxNxK, such as 128x256x64, not " + Names.quote(shape.asText()));
        }
        int m = Integer.parseInt(sides.group(1));
        int n = Integer.parseInt(sides.group(2));
        int k = Integer.parseInt(sides.group(3));
        DataType type = Extents.cubeType(keys, DTYPE, chip);
        Extents.requireRoom(keys, MMAD, "A", CubeCore.operandBytes(m, k, type), chip, Figure.L0A_SIZE);
        Extents.requireRoom(keys, MMAD, "B", CubeCore.operandBytes(n, k, type), chip, Figure.L0B_SIZE);
        Extents.requireRoom(keys, MMAD, "C", CubeCore.accumulatorBytes(m, n), chip, Figure.L0C_SIZE);
        double work = 2 * times * m * n * k;
        flops += work;
        cubeSecondsAtPeak += work / chip.cubeFlops(type);
        return unit -> unit.cube().mmad(m, n, k, type);
    }

    Function<UnitState, Instruction> compute(Value name, Fields keys) {
        side.requirePipe(PipeKind.VECTOR, name, "it runs on");
        VectorFunction function = keys.read(COMPUTE);
        DataType in = keys.read(DTYPE);
        DataType out = keys.get(DTYPE_OUT).orElse(in);
        int elements = keys.read(ELEMENTS).intValue();
        Extents.requireRoom(keys, ELEMENTS, "the input", function.inputs() * in.bytes(elements), chip, Figure.UB_SIZE);
        double cycles = elements * function.cyclesPerElement(chip.family(), in, out);
        return unit -> unit.vector().compute(function.toString(), elements, cycles);
    }

    Function<UnitState, Instruction> busy(Value name, Fields keys) {
        PipeKind pipe = keys.read(BUSY);
        side.requirePipe(pipe, name, "it names");
        if (keys.has(CYCLES) == keys.has(TIME)) {
            throw name.error("give either cycles or time");
        }
        long picos = keys.get(TIME).orElseGet(() -> Picos.roundUp(keys.read(CYCLES) * chip.picosPerCycle()));

        return unit -> unit.engine.hold(pipe, "busy", Math.max(1, picos));
    }
}
