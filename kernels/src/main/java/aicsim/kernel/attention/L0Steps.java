package aicsim.kernel.attention;

import aicsim.core.pipe.Instruction;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.hardware.chip.Figure;
import aicsim.kernel.Kernel;
import java.util.ArrayList;
import java.util.List;

/**
 * How a product of a block is cut to fit L0: into pieces of columns, each with an L0C slot, and those along K.
 *
 * @param l0aBytes with {@code l0bBytes}, of one slot
 */
record L0Steps(int rows, DataType type, int widestPiece, int l0cSlots, long l0aBytes, long l0bBytes) {
    private static final int WIDEST_PIECE = 256;

    /** Some columns of a product, which fill an L0C slot. */
    record Piece(int column, int columns, boolean last, Instruction toUb, List<Step> steps) {}

    /** The three instructions of an L0 step. */
    record Step(Instruction copyA, Instruction copyB, Instruction mmad, boolean last) {}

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

    /** The on-chip instructions of an m × n × k product. */
    List<Piece> pieces(CubeCore cube, int m, int n, int k) {
        List<Piece> pieces = new ArrayList<>();
        for (int column = 0; column < n; column += widestPiece) {
            int columns = Math.min(widestPiece, n - column);
            Instruction toUb = cube.copyToUb((long) m * columns, DataType.FP32, Chip.VECTOR_CORES_PER_CORE);
            pieces.add(new Piece(column, columns, column + columns == n, toUb, steps(cube, m, columns, k)));
        }
        return pieces;
    }

    private List<Step> steps(CubeCore cube, int m, int n, int k) {
        List<Step> steps = new ArrayList<>();
        for (int done = 0, most = depth(n); done < k; done += most) {
            int depth = Math.min(most, k - done);
            steps.add(new Step(
                    cube.copyToL0a(CubeCore.operandBytes(m, depth, type)),
                    cube.copyToL0b(CubeCore.operandBytes(n, depth, type)),
                    cube.mmad(m, n, depth, type),
                    done + depth == k));
        }
        return steps;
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
