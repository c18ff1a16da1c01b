package aicsim.kernel.attention;

import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.hardware.chip.Figure;
import aicsim.kernel.Kernel;

/**
 * How a product of a block is cut to fit L0: into pieces of columns, each with an L0C slot, and those along K.
 *
 * @param l0aBytes with {@code l0bBytes}, of one slot
 */
record L0Steps(int rows, DataType type, int widestPiece, int l0cSlots, long l0aBytes, long l0bBytes) {
    private static final int WIDEST_PIECE = 256;

    static L0Steps of(AttentionTiling tiling, Chip chip) {
        DataType type = tiling.shape().type();
        int slots = tiling.l0Slots();
        long l0b = chip.bytes(Figure.L0B_SIZE) / slots;
        long l0c = chip.bytes(Figure.L0C_SIZE);
        long blocks = Math.min(
                l0c / slots / CubeCore.accumulatorBytes(tiling.blockQ(), 1), l0b / CubeCore.operandBytes(1, 1, type));
        int wanted =
                Math.min(WIDEST_PIECE, Math.max(tiling.blockKv(), tiling.shape().valueDim()));
        int widest = (int) Math.min(wanted, blocks * Family.CUBE_BLOCK);
        // With room to spare, scores and products each get the slots.
        long l0cSlots = slots == 1 ? 1 : Math.min(2L * slots, l0c / CubeCore.accumulatorBytes(tiling.blockQ(), widest));
        return new L0Steps(tiling.blockQ(), type, widest, (int) l0cSlots, chip.bytes(Figure.L0A_SIZE) / slots, l0b);
    }

    /** The K extent of a step, for a piece of this width. */
    int depth(int columns) {
        long blocks = Math.min(
                l0aBytes / CubeCore.operandBytes(rows, 1, type), l0bBytes / CubeCore.operandBytes(columns, 1, type));
        return (int) Math.min(Kernel.MAX_SIZE, blocks * CubeCore.blockDepth(type));
    }

    double instructions(int n, int k) {
        return Ints.ceilDiv(n, widestPiece) * (3.0 * Ints.ceilDiv(k, depth(Math.min(n, widestPiece))) + 1);
    }
}
