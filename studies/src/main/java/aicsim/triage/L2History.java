package aicsim.triage;

import aicsim.hardware.memory.L2Legacy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Follows L2 through a step, tensor by tensor, with the least recently used out first. An export names no tensors, so an
 * input is taken to be the latest output of its size.
 */
final class L2History {
    /** Older tensors are merged, which bounds the memory. */
    private static final int MAX_TENSORS = 64;

    /** The dirty share is rounded to so many steps, so that few states have to be simulated. */
    private static final int DIRTY_STEPS = 4;

    /** @param isOutput whether it is whole, and a later kernel may read it */
    private record Resident(double bytes, double dirtyShare, boolean isOutput) {}

    /** The oldest first. They add up to the capacity, since empty room counts as clean. */
    private final List<Resident> residents = new ArrayList<>();

    private final double capacity;

    L2History(double capacity) {
        this.capacity = capacity;
        residents.add(new Resident(capacity, 0, false));
    }

    /** Runs a kernel, and returns what it found. */
    L2Legacy run(L2Visit kernel) {
        Set<String> held = new HashSet<>();
        List<Resident> reads = new ArrayList<>();
        List<Resident> writes = new ArrayList<>();
        double found = 0;
        double admitted = 0;
        for (L2Visit.Part part : kernel.parts()) {
            double bytes = (double) part.bytes();
            Optional<Resident> earlier = part.isRead() && part.isActivation() ? take(bytes) : Optional.empty();
            if (earlier.isPresent()) {
                held.add(part.role());
                found += bytes;
            } else {
                admitted += bytes;
            }
            if (part.isWritten()) {
                writes.add(new Resident(bytes, 1, part.isActivation()));
            } else {
                reads.add(earlier.orElse(new Resident(bytes, 0, false)));
            }
        }
        double dirtyShare = evict(Math.min(admitted, capacity - found));
        reads.addAll(writes);
        // The operands of a kernel that overflows L2 stream through it side by side, and none stays whole.
        residents.addAll(
                found + admitted > capacity ? List.of(new Resident(capacity, dirtyShare(reads), false)) : reads);
        while (residents.size() > MAX_TENSORS) {
            List<Resident> oldest = List.of(residents.remove(0), residents.get(0));
            residents.set(0, new Resident(bytes(oldest), dirtyShare(oldest), false));
        }
        return new L2Legacy(Set.copyOf(held), Math.rint(dirtyShare * DIRTY_STEPS) / DIRTY_STEPS);
    }

    private Optional<Resident> take(double bytes) {
        for (int i = residents.size() - 1; i >= 0; i--) {
            if (residents.get(i).isOutput && residents.get(i).bytes == bytes) {
                return Optional.of(residents.remove(i));
            }
        }
        return Optional.empty();
    }

    /** Returns the share of these bytes that was dirty. */
    private double evict(double bytes) {
        List<Resident> victims = new ArrayList<>();
        double left = bytes;
        while (left > 0 && !residents.isEmpty()) {
            Resident oldest = residents.remove(0);
            if (oldest.bytes > left) {
                residents.add(0, new Resident(oldest.bytes - left, oldest.dirtyShare, false));
            }
            victims.add(new Resident(Math.min(left, oldest.bytes), oldest.dirtyShare, false));
            left -= oldest.bytes;
        }
        return dirtyShare(victims);
    }

    private static double bytes(List<Resident> some) {
        return some.stream().mapToDouble(Resident::bytes).sum();
    }

    private static double dirtyShare(List<Resident> some) {
        return some.stream().mapToDouble(one -> one.bytes * one.dirtyShare).sum() / Math.max(1, bytes(some));
    }
}
