package aicsim.kernel.program;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Chip;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Quantity;
import aicsim.input.Type;
import aicsim.input.Value;
import aicsim.kernel.program.formula.Scope;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The flags that a program declares, and how often it sets and waits for each. */
final class Flags {
    /** The most that a flag of the chip can count. */
    private static final int MOST_SETS = 15;

    private static final int MOST_LINES_SHOWN = 4;

    /**
     * A flag as each AI Core has it.
     *
     * @param initial how many times it is set before the program starts
     */
    record Spec(int number, String name, PipeKind from, PipeKind to, int initial) {
        /** Whether it joins the cube core and the vector cores. */
        boolean isAcross() {
            return CoreKind.of(from) != CoreKind.of(to);
        }
    }

    static final KeyTable TABLE = new KeyTable("flag");
    private static final Key<PipeKind> FROM = TABLE.required("from", CoreKind.PIPE, "The pipe that sets the flag");
    private static final Key<PipeKind> TO = TABLE.required("to", CoreKind.PIPE, "The pipe that waits for it");
    private static final Key<Integer> INITIAL =
            TABLE.withDefault("initial", Type.whole(0, MOST_SETS), 0, "How often it is set at the start");

    static final class Declared {
        final Value written;
        final Spec spec;
        final Set<String> waitLines = new LinkedHashSet<>();
        String shortage = "";

        Declared(int number, Value written, Scope parameters) {
            Fields keys = parameters.settled(written.asFields().allowOnly(TABLE), INITIAL);
            this.written = written;
            this.spec = new Spec(number, written.key(), keys.read(FROM), keys.read(TO), keys.read(INITIAL));
        }

        /** Refuses it if it would end with more sets than it can count. Too few show as a deadlock. */
        void balance(double sets, double waits) {
            if (sets - waits > MOST_SETS) {
                throw written.error(Quantity.NUMBER.format(sets - waits)
                        + " of its sets are never waited for, and a flag counts only to " + MOST_SETS);
            }
            if (waits > sets && shortage.isEmpty()) {
                shortage = "; too few sets: " + (long) sets + " for " + (long) waits;
            }
        }

        /** Its name leads the reader of a deadlock to the waits, and to the cause if there are too many. */
        Spec located() {
            String lines = waitLines.stream().limit(MOST_LINES_SHOWN).collect(Collectors.joining(" or "));
            String more = waitLines.size() > MOST_LINES_SHOWN ? " or later" : "";
            String name = spec.name() + (lines.isEmpty() ? "" : " (wait at " + lines + more + shortage + ")");
            return new Spec(spec.number(), name, spec.from(), spec.to(), spec.initial());
        }
    }

    final Section<Declared> section;

    Flags(Fields kernel, Scope parameters) {
        section = new Section<>(kernel, ProgramOp.FLAGS, (number, flag) -> new Declared(number, flag, parameters));
    }

    /** The flag of a set. */
    Spec set(Value name, CoreKind side) {
        Declared flag = section.find(name);
        side.requirePipe(flag.spec.from(), name, name.asText() + " comes from");
        return flag.spec;
    }

    /** The flag of a wait on this line. */
    Spec await(Value name, CoreKind side, String line) {
        Declared flag = section.find(name);
        side.requirePipe(flag.spec.to(), name, name.asText() + " goes to");
        flag.waitLines.add(line);
        return flag.spec;
    }

    /** Holds the sets against the waits, given what each unit of an AI Core comes to. */
    void balance(Map<CoreKind, List<Tally>> units) {
        for (Declared flag : section.all()) {
            Spec spec = flag.spec;
            for (int half = 0; half < Chip.VECTOR_CORES_PER_CORE; half++) {
                flag.balance(
                        spec.initial()
                                + unit(units, spec.from(), half)
                                        .map(unit -> unit.sets[spec.number()])
                                        .orElse(0.0),
                        unit(units, spec.to(), half)
                                .map(unit -> unit.waits[spec.number()])
                                .orElse(0.0));
            }
        }
    }

    private static Optional<Tally> unit(Map<CoreKind, List<Tally>> units, PipeKind pipe, int half) {
        return Optional.ofNullable(units.get(CoreKind.of(pipe))).map(side -> side.get(half % side.size()));
    }

    /** In the order of their numbers. */
    List<Spec> all() {
        return section.all().stream().map(Declared::located).toList();
    }
}
