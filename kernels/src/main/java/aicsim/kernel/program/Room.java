package aicsim.kernel.program;

import aicsim.hardware.chip.Chip;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.Names;
import aicsim.kernel.Extents;
import java.util.List;
import java.util.stream.Collectors;

/** The room that one instruction has for its operands: the chip's buffers, or the slots of them that it names. */
record Room(Chip chip, Fields keys, List<Buffers.Access> accesses) {
    /** Refuses the key if {@code what} does not fit. */
    void require(Key<?> key, String what, long bytes, Storage storage) {
        requireOnChip(key, what, bytes, storage);
        requireInSlots(key, what, bytes, storage);
    }

    void requireOnChip(Key<?> key, String what, long bytes, Storage storage) {
        storage.capacity().ifPresent(capacity -> Extents.requireRoom(keys, key, what, bytes, chip, capacity));
    }

    void requireInSlots(Key<?> key, String what, long bytes, Storage storage) {
        // An operand is read or written whole, so a slot under both keys is not twice the room.
        long named = Math.max(slotBytes(storage, false), slotBytes(storage, true));
        if (named > 0 && bytes > named) {
            String slots = accesses.stream()
                    .filter(access -> access.buffer().storage() == storage)
                    .map(access -> access.buffer().name())
                    .distinct()
                    .collect(Collectors.joining(" and "));
            throw keys.error(
                    key,
                    what + " needs " + Extents.spell(bytes) + ", and a slot of " + slots + " has "
                            + Extents.spell(named));
        }
    }

    /** Refuses a slot elsewhere, which the instruction's pipe can write but {@code what} does not. */
    void requireWritesOnly(Storage storage, String what) {
        for (Buffers.Access access : accesses) {
            Buffers.Spec buffer = access.buffer();
            if (access.writes() && buffer.storage() != storage) {
                throw keys.error(
                        InstructionKeys.WRITES,
                        buffer.name() + " is in " + Names.of(buffer.storage()) + ", but " + what + " writes only "
                                + Names.of(storage));
            }
        }
    }

    private long slotBytes(Storage storage, boolean writes) {
        long bytes = 0;
        for (Buffers.Access access : accesses) {
            bytes += access.writes() == writes && access.buffer().storage() == storage
                    ? access.buffer().bytes()
                    : 0;
        }
        return bytes;
    }
}
