package aicsim.hardware.memory;

import java.util.Set;

/**
 * What kernels that are no part of a run left in L2, which is full.
 *
 * @param held the roles of the operands that are there at their first use
 * @param dirtyShare of all the rest, the share that has to be written to HBM when it makes room
 */
public record L2Legacy(Set<String> held, double dirtyShare) {
    /** What is clean and of no use costs nothing to evict, so this is as good as an empty L2. */
    public static final L2Legacy NONE = new L2Legacy(Set.of(), 0);

    public static final L2Legacy DIRTY = new L2Legacy(Set.of(), 1);
}
