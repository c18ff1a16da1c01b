package aicsim.kernel.program;

import aicsim.hardware.aicore.PipeKind;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Quantity;
import aicsim.input.Type;
import aicsim.input.Value;
import java.util.LinkedHashMap;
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
    record Spec(String name, PipeKind from, PipeKind to, int initial) {}

    static final KeyTable TABLE = new KeyTable("flag");
    private static final Key<PipeKind> FROM = TABLE.required("from", CoreKind.PIPE, "The pipe that sets the flag");
    private static final Key<PipeKind> TO = TABLE.required("to", CoreKind.PIPE, "The pipe that waits for it");
    private static final Key<Integer> INITIAL =
            TABLE.withDefault("initial", Type.whole(0, MOST_SETS), 0, "How often it is set at the start");

    private static final class Declared {
        final int number;
        final Value written;
        final Spec spec;
        final Set<String> waitLines = new LinkedHashSet<>();
        double sets;
        double waits;
        boolean named;

        Declared(int number, Value written) {
            Fields keys = written.asFields().allowOnly(TABLE);
            this.number = number;
            this.written = written;
            this.spec = new Spec(
                    Identifiers.name(written.key(), written), keys.read(FROM), keys.read(TO), keys.read(INITIAL));
            this.sets = spec.initial();
        }

        /** Its name leads the reader of a deadlock to the waits, and to the cause if there are too many. */
        Spec located() {
            String lines = waitLines.stream().limit(MOST_LINES_SHOWN).collect(Collectors.joining(" or "));
            String more = waitLines.size() > MOST_LINES_SHOWN ? " or later" : "";
            String shortage = waits > sets ? "; too few sets: " + (long) sets + " for " + (long) waits : "";
            String name = spec.name() + (lines.isEmpty() ? "" : " (wait at " + lines + more + shortage + ")");
            return new Spec(name, spec.from(), spec.to(), spec.initial());
        }
    }

    private final Map<String, Declared> byName = new LinkedHashMap<>();

    private final Optional<Fields> written;

    Flags(Fields kernel) {
        written = kernel.get(ProgramOp.FLAGS);
        for (Value flag : written.map(Fields::values).orElse(List.of())) {
            byName.put(flag.key(), new Declared(byName.size(), flag));
        }
    }

    /** Notes a set that runs so many times, and returns the number of its flag. */
    int set(Value name, CoreKind side, double times) {
        Declared flag = Identifiers.find(byName, name, "flags");
        side.requirePipe(flag.spec.from(), name, name.asText() + " comes from");
        flag.sets += times;
        flag.named = true;
        return flag.number;
    }

    /** The same for a wait. */
    int await(Value name, CoreKind side, double times) {
        Declared flag = Identifiers.find(byName, name, "flags");
        side.requirePipe(flag.spec.to(), name, name.asText() + " goes to");
        flag.waits += times;
        flag.named = true;
        flag.waitLines.add(Identifiers.line(name.place()));
        return flag.number;
    }

    /** Refuses a flag that would end with more sets than it can count. Too few show as a deadlock. */
    void requireSetsTaken() {
        for (Declared flag : byName.values()) {
            if (flag.sets - flag.waits > MOST_SETS) {
                throw flag.written.error(Quantity.NUMBER.format(flag.sets - flag.waits)
                        + " of its sets are never waited for, and a flag counts only to " + MOST_SETS);
            }
        }
    }

    /** To be called after the last instruction. */
    void setAsideUnused() {
        byName.forEach((name, flag) -> {
            if (!flag.named) {
                written.ifPresent(flags -> flags.setAside(name, "as a flag that nothing sets or waits for"));
            }
        });
    }

    /** In the order of their numbers. */
    List<Spec> all() {
        return byName.values().stream().map(Declared::located).toList();
    }
}
