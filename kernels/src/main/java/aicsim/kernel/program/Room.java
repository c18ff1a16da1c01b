package aicsim.kernel.program;

import aicsim.hardware.chip.Chip;
import aicsim.input.Fields;
import aicsim.input.Key;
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
        long named = 0;
        for (Buffers.Access access : accesses) {
            named += access.buffer().storage() == storage ? access.buffer().bytes() : 0;
        }
        if (named > 0 && bytes > named) {
            String slots = accesses.stream()
                    .filter(access -> access.buffer().storage() == storage)
                    .map(access -> access.buffer().name())
                    .collect(Collectors.joining(" and "));
            throw keys.error(
                    key,
                    what + " needs " + Extents.spell(bytes) + ", and a slot of " + slots + " has "
                            + Extents.spell(named));
        }
    }
}
