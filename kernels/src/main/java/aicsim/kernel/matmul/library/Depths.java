package aicsim.kernel.matmul.library;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Figure;
import aicsim.kernel.matmul.spec.Draft;

/** Ways to choose a tile's extents along K: the step that L0 holds, and the chunk that an L1 slot holds. */
public final class Depths {
    private static final int DEFAULT_STEP_BITS = 128 * Byte.SIZE;
    private static final int USUAL_STEPS = 4;
    private static final int MOST_STEPS = 8;
    private static final int EFFICIENT_LOAD_BYTES = 48 << 10;
    private static final int EFFICIENT_ROW_BYTES = 512;

    private Depths() {}

    /** Steps of 128 bytes, and so many of them in a slot of A and of B; half as many if scales need room too. */
    public static void setInSteps(Draft draft, DataType type, int stepsOfA, int stepsOfB) {
        int divisor = type.isMicroscaled() ? 2 : 1;
        draft.baseK = DEFAULT_STEP_BITS / type.bits();
        draft.l1Ka = Ints.ceilDiv(stepsOfA, divisor) * draft.baseK;
        draft.l1Kb = Ints.ceilDiv(stepsOfB, divisor) * draft.baseK;
    }

    /** The most of K that half of L0A and of L0B hold of the tile's longer side. */
    public static int l0Room(Problem problem, Draft draft) {
        double half = Math.min(problem.size(Figure.L0A_SIZE), problem.size(Figure.L0B_SIZE)) / 2.0;
        return problem.elementsIn(half) / Math.max(draft.baseM, draft.baseN);
    }

    /** All of K if it fits L0; else as much as does, in whole 256-byte runs or a power of two if K is contiguous. */
    public static int baseK(Problem problem, Draft draft) {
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
    public static int usualChunk(Problem problem, int baseK, int sides, double l1Bytes) {
        return baseK * Math.max(1, Math.min(USUAL_STEPS, problem.elementsIn(l1Bytes / 2) / sides / baseK));
    }

    /** The shortest chunk whose loads are large and aligned, or else the longest that keeps a slot to a quarter of L1. */
    public static int grownChunk(Problem problem, Draft draft) {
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
    public static int slots(Problem problem, int chunk, int sides, double l1Bytes) {
        return 4L * chunk * sides <= problem.elementsIn(l1Bytes) ? 4 : 2;
    }
}
