package aicsim.kernel.program;

import static aicsim.kernel.program.InstructionKeys.BYTES;
import static aicsim.kernel.program.InstructionKeys.COMPUTE;
import static aicsim.kernel.program.InstructionKeys.COPY;
import static aicsim.kernel.program.InstructionKeys.MMAD;

import aicsim.core.Picos;
import aicsim.core.pipe.Instruction;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.input.Key;
import aicsim.kernel.VectorFunction;
import aicsim.kernel.program.formula.Formula;
import java.util.List;
import java.util.Optional;

/** Work that stays inside an AI Core. Its instruction depends on its sizes alone, so any unit's serves all. */
sealed interface OnChipWork extends Work {
    /** Where an on-chip copy goes. */
    enum Destination {
        L0A(PipeKind.MTE1, Storage.L1, Storage.L0A),
        L0B(PipeKind.MTE1, Storage.L1, Storage.L0B),
        UB(PipeKind.FIXPIPE, Storage.L0C, Storage.UB),
        L1(PipeKind.MTE3, Storage.UB, Storage.L1);

        final PipeKind pipe;
        final Storage from;
        final Storage into;

        Destination(PipeKind pipe, Storage from, Storage into) {
            this.pipe = pipe;
            this.from = from;
            this.into = into;
        }
    }

    record LocalCopy(Destination to, Formula bytes, Room room) implements OnChipWork {
        @Override
        public List<Formula> sizes() {
            return List.of(bytes);
        }

        @Override
        public List<Storage> storages() {
            return List.of(to.from, to.into);
        }

        @Override
        public void count(Tally tally, long[] values, double times) {
            Chip chip = room.chip();
            if (to.pipe != PipeKind.MTE1 && !chip.family().linksCubeAndVector()) {
                throw room.keys()
                        .error(
                                COPY,
                                chip.name() + " has no path between its cube and vector cores; store and load instead");
            }
            long size = bytes.at(values);
            room.require(BYTES, "this copy", to == Destination.UB ? Ints.ceilDiv(size, 2) : size, to.into);
            room.require(BYTES, "this copy", size, to.from);
        }

        @Override
        public Instruction make(String name, UnitProgram unit) {
            long size = bytes.at(unit.values);
            return named(
                    name,
                    switch (to) {
                        case L0A -> unit.cube().copyToL0a(size);
                        case L0B -> unit.cube().copyToL0b(size);
                        case UB ->
                            unit.cube()
                                    .copyToUb(
                                            Ints.ceilDiv(size, Float.BYTES), DataType.FP32, Chip.VECTOR_CORES_PER_CORE);
                        case L1 -> unit.vector().copyToL1(size);
                    });
        }
    }

    record Mmad(Formula m, Formula n, Formula k, DataType type, Room room) implements OnChipWork {
        @Override
        public List<Formula> sizes() {
            return List.of(m, n, k);
        }

        @Override
        public List<Storage> storages() {
            return List.of(Storage.L0A, Storage.L0B, Storage.L0C);
        }

        @Override
        public void count(Tally tally, long[] values, double times) {
            int rows = (int) m.at(values);
            int columns = (int) n.at(values);
            int depth = (int) k.at(values);
            room.require(MMAD, "A", CubeCore.operandBytes(rows, depth, type), Storage.L0A);
            room.require(MMAD, "B", CubeCore.operandBytes(columns, depth, type), Storage.L0B);
            room.require(MMAD, "C", CubeCore.accumulatorBytes(rows, columns), Storage.L0C);
            double flops = 2 * times * rows * columns * depth;
            tally.flops += flops;
            tally.cubeSecondsAtPeak += flops / room.chip().cubeFlops(type);
        }

        @Override
        public Instruction make(String name, UnitProgram unit) {
            long[] values = unit.values;
            return named(name, unit.cube().mmad((int) m.at(values), (int) n.at(values), (int) k.at(values), type));
        }
    }

    /** A function of so many rows, each with its reductions; or, without {@code rows}, of a run of elements. */
    record Compute(
            VectorFunction function, Optional<Formula> rows, Formula length, DataType in, DataType out, Room room)
            implements OnChipWork {
        @Override
        public List<Formula> sizes() {
            return rows.map(count -> List.of(count, length)).orElse(List.of(length));
        }

        @Override
        public List<Storage> storages() {
            return List.of(Storage.UB);
        }

        @Override
        public void count(Tally tally, long[] values, double times) {
            // Any number that this cuts short is past every UB.
            long elements = Math.min(elements(values), 1L << 50);
            Key<?> key = rows.isPresent() ? COMPUTE : InstructionKeys.ELEMENTS;
            room.requireOnChip(key, "the input", function.inputs() * in.bytes(elements), Storage.UB);
            // Its operands may share a slot, so only the smallest is sure to need room.
            room.requireInSlots(key, "an operand", Math.min(in.bytes(elements), out.bytes(elements)), Storage.UB);
        }

        @Override
        public Instruction make(String name, UnitProgram unit) {
            long[] values = unit.values;
            Family family = room.chip().family();
            double cycles = rows.isPresent()
                    ? (double) rows.get().at(values) * function.cyclesPerRow(family, in, out, length.at(values))
                    : (double) length.at(values) * function.cyclesPerElement(family, in, out);
            return unit.vector().compute(name, elements(values), cycles);
        }

        private long elements(long[] values) {
            return (rows.isPresent() ? rows.get().at(values) : 1) * length.at(values);
        }
    }

    /** Holds a pipe for so many steps, each a cycle or a picosecond. */
    record Busy(PipeKind pipe, Formula steps, double picosPerStep) implements OnChipWork {
        @Override
        public List<Formula> sizes() {
            return List.of(steps);
        }

        @Override
        public List<Storage> storages() {
            return List.of();
        }

        @Override
        public void count(Tally tally, long[] values, double times) {
            tally.busyPicos += times * (double) picos(values);
        }

        @Override
        public Instruction make(String name, UnitProgram unit) {
            long picos = picos(unit.values);
            return pipe.isScalar()
                    ? Instruction.scalar(pipe.ordinal(), name, picos)
                    : unit.engine.hold(pipe, name, picos);
        }

        private long picos(long[] values) {
            long count = steps.at(values);
            return Math.max(1, picosPerStep == 1 ? count : Picos.roundUp((double) count * picosPerStep));
        }
    }

    private static Instruction named(String name, Instruction made) {
        return Instruction.work(made.pipe(), name, made.amount(), made.picos(), made.latency());
    }
}
