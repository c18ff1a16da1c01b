package aicsim.kernel.program;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Chip;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Names;
import aicsim.input.Type;
import aicsim.input.Value;
import aicsim.kernel.Extents;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.program.formula.Formula;
import aicsim.kernel.program.formula.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The buffers that a program declares, and the slots of them that an instruction names. */
final class Buffers {
    static final int MOST_SLOTS = 1024;

    static final KeyTable TABLE = new KeyTable("buffer");
    private static final Key<Storage> IN = TABLE.required(
            "in", Type.choice(Storage.class), "Where it lies. `gm` is a workspace that each AI Core has to itself.");
    private static final Key<Long> BYTES =
            TABLE.required("bytes", KernelKeys.BYTES, "The size of one slot; in `ub`, on each vector core");
    private static final Key<Integer> SLOTS = TABLE.withDefault(
            "slots", Type.whole(0, MOST_SLOTS), 1, "How many it has; 0 if the parameters leave it unused");

    /** A buffer as each AI Core has it. */
    record Spec(int number, String name, Storage storage, long bytes, int slots) {}

    /** An instruction's use of one slot. The numbers of slots wrap round, so a loop's counter serves as one. */
    record Access(Spec buffer, Formula slot, boolean writes) {}

    final Section<Spec> section;

    Buffers(Fields kernel, Scope parameters, Chip chip) {
        section = new Section<>(kernel, ProgramOp.BUFFERS, (number, buffer) -> {
            Fields keys = parameters.settled(buffer.asFields().allowOnly(TABLE), BYTES, SLOTS);
            return new Spec(number, buffer.key(), keys.read(IN), keys.read(BYTES), keys.read(SLOTS));
        });
        for (Storage storage : Storage.values()) {
            requireRoom(kernel, storage, chip);
        }
    }

    private void requireRoom(Fields kernel, Storage storage, Chip chip) {
        List<Spec> there = section.all().stream()
                .filter(buffer -> buffer.storage() == storage && buffer.slots() > 0)
                .toList();
        String slots = there.stream()
                .map(buffer -> buffer.name() + " (" + buffer.slots() + " x " + buffer.bytes() + ")")
                .collect(Collectors.joining(", "));
        double bytes = there.stream()
                .mapToDouble(buffer -> (double) buffer.slots() * (double) buffer.bytes())
                .sum();
        storage.capacity()
                .ifPresent(capacity ->
                        Extents.requireRoom(kernel, ProgramOp.BUFFERS, slots, (long) bytes, chip, capacity));
    }

    /** What an instruction of this pipe reads, and then what it writes. */
    List<Access> accesses(Fields instruction, PipeKind pipe, Scope scope) {
        List<Access> accesses = new ArrayList<>();
        for (boolean writes : new boolean[] {false, true}) {
            instruction
                    .get(writes ? InstructionKeys.WRITES : InstructionKeys.READS)
                    .ifPresent(slots -> addAll(slots, writes, pipe, scope, accesses));
        }
        return List.copyOf(accesses);
    }

    private void addAll(Value slots, boolean writes, PipeKind pipe, Scope scope, List<Access> accesses) {
        for (Value item : slots.isMapping() ? List.of(slots) : slots.asList()) {
            Optional<Fields> numbered = item.isMapping() ? Optional.of(item.asFields()) : Optional.empty();
            for (String key : numbered.map(Fields::keys).orElseGet(() -> Set.of(item.asText()))) {
                Value name = scope.passed(Value.text(item.place(), slots.key(), key));
                Formula slot = numbered.flatMap(numbers -> numbers.get(key))
                        .map(scope::whole)
                        .orElseGet(() -> Formula.of(name, 0));
                accesses.add(new Access(find(name, pipe, writes), slot, writes));
            }
        }
    }

    private Spec find(Value name, PipeKind pipe, boolean writes) {
        if (name.asText().matches(".+[\\[(].*")) {
            throw name.error("write a slot as {BUFFER: NUMBER}, such as {k: i + 1}");
        }
        Spec buffer = section.find(name);
        List<Storage> reached = Storage.reachedBy(pipe, writes);
        if (!reached.contains(buffer.storage())) {
            String others = reached.stream().map(Names::of).collect(Collectors.joining(" or "));
            throw name.error(buffer.name() + " is in " + Names.of(buffer.storage()) + ", but " + Names.of(pipe) + " "
                    + name.key() + (reached.isEmpty() ? " no buffer" : " only " + others));
        }
        return buffer;
    }
}
