package aicsim.kernel.attention;

import aicsim.core.pipe.Instruction;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import java.util.ArrayList;
import java.util.List;

/** One of a block's two matrix products, from L1 to L0C. Most blocks are alike, so it keeps its last instructions. */
final class Multiplier {
    /** Some columns of the result, which fill an L0C slot. */
    record Piece(int column, int columns, boolean last, Instruction toUb, List<Step> steps) {}

    /** The three instructions of an L0 step. */
    record Step(Instruction copyA, Instruction copyB, Instruction mmad) {}

    private final CubeCore cube;
    private final L0Steps limits;
    private List<Piece> pieces = List.of();
    private int lastM;
    private int lastN;
    private int lastK;

    Multiplier(CubeCore cube, L0Steps limits) {
        this.cube = cube;
        this.limits = limits;
    }

    List<Piece> pieces(int m, int n, int k) {
        if (m != lastM || n != lastN || k != lastK) {
            lastM = m;
            lastN = n;
            lastK = k;
            pieces = new ArrayList<>();
            for (int column = 0; column < n; column += limits.widestPiece()) {
                int columns = Math.min(limits.widestPiece(), n - column);
                Instruction toUb = cube.copyToUb((long) m * columns, DataType.FP32, Chip.VECTOR_CORES_PER_CORE);
                pieces.add(new Piece(column, columns, column + columns == n, toUb, steps(m, columns, k)));
            }
        }
        return pieces;
    }

    private List<Step> steps(int m, int n, int k) {
        List<Step> steps = new ArrayList<>();
        for (int done = 0, most = limits.depth(n); done < k; done += most) {
            int depth = Math.min(most, k - done);
            steps.add(new Step(
                    cube.copyToL0a(CubeCore.operandBytes(m, depth, limits.type())),
                    cube.copyToL0b(CubeCore.operandBytes(n, depth, limits.type())),
                    cube.mmad(m, n, depth, limits.type())));
        }
        return steps;
    }
}
