package aicsim.kernel.matmul.spec;

import aicsim.kernel.Extents;

/**
 * What a tiling takes of one on-chip buffer. Sizes are doubles, since one that is refused may not fit a long.
 *
 * @param buffer its name, such as {@code L0A}
 * @param contents what a slot holds, in words
 * @param capacity the bytes that the slots may take together
 */
public record BufferUse(String buffer, String contents, double slotBytes, int slots, long capacity) {
    public double bytes() {
        return slotBytes * slots;
    }

    public boolean fits() {
        return bytes() <= (double) capacity;
    }

    /** The cause of a refusal, with the bytes needed and available. */
    public String overflow() {
        return contents + " overflows " + buffer + ": it needs " + Extents.spell((long) slotBytes) + ", and "
                + Extents.spell(capacity / slots) + " are available"
                + (slots > 1 ? " in each of " + slots + " slots" : "");
    }
}
