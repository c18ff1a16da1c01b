package aicsim.kernel.program;

import static aicsim.kernel.program.InstructionKeys.AS;
import static aicsim.kernel.program.InstructionKeys.BYTES;
import static aicsim.kernel.program.InstructionKeys.CYCLES;
import static aicsim.kernel.program.InstructionKeys.DO;
import static aicsim.kernel.program.InstructionKeys.DTYPE;
import static aicsim.kernel.program.InstructionKeys.DTYPE_OUT;
import static aicsim.kernel.program.InstructionKeys.ELEMENTS;
import static aicsim.kernel.program.InstructionKeys.M;
import static aicsim.kernel.program.InstructionKeys.N;
import static aicsim.kernel.program.InstructionKeys.READS;
import static aicsim.kernel.program.InstructionKeys.TILE;
import static aicsim.kernel.program.InstructionKeys.TIME;
import static aicsim.kernel.program.InstructionKeys.UNIT_FLAG;
import static aicsim.kernel.program.InstructionKeys.WITH;
import static aicsim.kernel.program.InstructionKeys.WRITES;

import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.Names;

/** What an instruction does, with the keys that it takes. The first holds its main argument. */
enum Verb {
    LOAD(InstructionKeys.LOAD, BYTES, M, N, TILE, READS, WRITES),
    STORE(InstructionKeys.STORE, BYTES, M, N, TILE, UNIT_FLAG, READS, WRITES),
    COPY(InstructionKeys.COPY, BYTES, UNIT_FLAG, READS, WRITES),
    MMAD(InstructionKeys.MMAD, DTYPE, UNIT_FLAG, READS, WRITES),
    COMPUTE(InstructionKeys.COMPUTE, ELEMENTS, M, N, DTYPE, DTYPE_OUT, READS, WRITES),
    BUSY(InstructionKeys.BUSY, CYCLES, TIME, READS, WRITES),
    SET(InstructionKeys.SET),
    WAIT(InstructionKeys.WAIT),
    BARRIER(InstructionKeys.BARRIER),
    LOOP(InstructionKeys.LOOP, AS, DO),
    CALL(InstructionKeys.CALL, WITH),
    WHEN(InstructionKeys.WHEN, DO);

    @SuppressWarnings("ImmutableEnumChecker") // Never written.
    private final Key<?>[] keys;

    Verb(Key<?>... keys) {
        this.keys = keys;
    }

    static Verb of(Fields instruction) {
        for (Verb verb : values()) {
            if (instruction.keys().contains(Names.of(verb))) {
                if (verb != WHEN && instruction.has(InstructionKeys.WHEN)) {
                    throw instruction.error(InstructionKeys.WHEN, "stands by itself, as in {when: i > 0, do: [...]}");
                }
                instruction.allowOnly(verb.keys);
                return verb;
            }
        }
        String first = instruction.keys().stream().findFirst().orElse("");
        throw instruction
                .place()
                .error("unknown instruction " + Names.quote(first) + "; " + Names.hint(first, Names.ofAll(values())));
    }
}
