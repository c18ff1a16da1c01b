package aicsim.kernel.matmul.library;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Figure;
import aicsim.kernel.matmul.spec.Draft;

/** The 950 library's extents along K, for a tile that has been chosen. */
final class Depths {
    private static final int USUAL_STEPS = 4;
    private static final int MOST_STEPS = 8;
    private static final int EFFICIENT_LOAD_BYTES = 48 << 10;
    private static final int EFFICIENT_ROW_BYTES = 512;

    private Depths() {}

    /** The most of K that half of L0A and of L0B hold of the tile's longer side. */
    static int l0Room(Problem problem, Draft draft) {
        double half = Math.min(problem.size(Figure.L0A_SIZE), problem.size(Figure.L0B_SIZE)) / 2.0;
        return problem.elementsIn(half) / Math.max(draft.baseM, draft.baseN);
    }

    /** All of K if it fits L0; else as much as does, in whole 256-byte runs or a power of two if K is contiguous. */
    static int baseK(Problem problem, Draft draft) {
        int unit = problem.kUnit();
        int room = Math.max(unit, l0Room(problem, draft));
        int whole = Ints.up(problem.shape().k(), unit);
        if (whole <= room) {
            return whole;
        }
        int run = problem.isKInner() ? problem.elementsIn(256) : unit;
        return room >= run ? Ints.down(room, run) : Integer.highestOneBit(room);
    }

    /** Up to four steps, as far as two slots of {@code sides} rows and columns fit in so many bytes. */
    static int usualChunk(Problem problem, int baseK, int sides, double l1Bytes) {
        return baseK * Math.max(1, Math.min(USUAL_STEPS, problem.elementsIn(l1Bytes / 2) / sides / baseK));
    }

    /** The shortest chunk whose loads are large and aligned, or else the longest that keeps a slot to a quarter of L1. */
    static int grownChunk(Problem problem, Draft draft) {
        int side = Math.max(draft.baseM, draft.baseN);
        int room = problem.elementsIn(problem.size(Figure.L1_SIZE) / 4.0) / side;
        int chunk = draft.baseK;
        while (chunk + draft.baseK <= Math.min(room, MOST_STEPS * draft.baseK)
                && chunk < problem.shape().k()) {
            boolean aligned = !problem.isKInner() || chunk % problem.elementsIn(EFFICIENT_ROW_BYTES) == 0;
            if (aligned && (long) chunk * side >= problem.elementsIn(EFFICIENT_LOAD_BYTES)) {
                break;
            }
            chunk += draft.baseK;
        }
        return chunk;
    }

    /** Four L1 slots of so many rows and columns if they fit in so many bytes, and otherwise two. */
    static int slots(Problem problem, int chunk, int sides, double l1Bytes) {
        return 4L * chunk * sides <= problem.elementsIn(l1Bytes) ? 4 : 2;
    }
}
