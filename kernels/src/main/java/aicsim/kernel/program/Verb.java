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
import aicsim.input.Value;
import java.util.List;
import java.util.stream.Stream;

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

    /** The verb of an item of a list, which has that verb's keys and no others. */
    static Verb of(Value item) {
        if (item.isText() && Names.ofAll(values()).contains(item.asText())) {
            throw item.place().error(item.asText() + ": needs a value, as in 'set: full' or 'barrier: all'");
        }
        Fields instruction = item.asFields();
        List<Verb> verbs = Stream.of(values())
                .filter(verb -> instruction.keys().contains(Names.of(verb)))
                .toList();
        if (verbs.isEmpty()) {
            String first = instruction.keys().stream().findFirst().orElse("");
            throw instruction
                    .place()
                    .error("unknown instruction " + Names.quote(first) + "; "
                            + Names.hint(first, Names.ofAll(values())));
        }
        if (verbs.size() > 1) {
            String second = Names.of(verbs.get(1));
            throw instruction.error(
                    second,
                    verbs.get(1) == WHEN
                            ? "stands by itself, as in {when: i > 0, do: [...]}"
                            : "is in one item with " + Names.of(verbs.get(0)) + "; start each instruction with '- '");
        }
        instruction.allowOnly(verbs.get(0).keys);
        return verbs.get(0);
    }
}
