package aicsim.kernel.attention;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Chip;

/**
 * Some consecutive queries of one plane. Rows and keys are counted from the start of the plane.
 *
 * @param keys those that it meets
 * @param unmasked those that each of its queries sees
 * @param parts the tasks that share its keys; none is empty
 * @param split its tasks store parts, for the vector cores to merge
 */
record QueryTile(
        long number,
        Variant variant,
        long plane,
        long row,
        int rows,
        Span keys,
        Span unmasked,
        int parts,
        boolean split) {
    /** The keys from one up to another. */
    record Span(long first, long end) {
        long size() {
            return end - first;
        }

        boolean covers(long key, int count) {
            return first <= key && key + count <= end;
        }
    }

    /** The keys of one of its tasks: whole blocks, as equally many as can be. */
    Span part(int part, int blockKv) {
        long blocks = Ints.ceilDiv(keys.size(), blockKv);
        return new Span(
                keys.first() + blocks * part / parts * blockKv,
                Math.min(keys.end(), keys.first() + blocks * (part + 1) / parts * blockKv));
    }

    /** Where the rows of vector core 0 or 1 begin; with 2, where they end. */
    int firstRowOf(int half) {
        return Ints.ceilDiv(rows * half, Chip.VECTOR_CORES_PER_CORE);
    }
}
