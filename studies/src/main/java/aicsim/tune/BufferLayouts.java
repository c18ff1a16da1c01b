package aicsim.tune;

import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;
import aicsim.input.Fields;
import aicsim.input.KeyValues;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.matmul.Matmul;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.spec.TilingKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** How a partition can use its buffers: extents along K, L1 slots and L2's bypass. All share its lower bound. */
final class BufferLayouts {
    /** A step of more bytes along K than this saves next to nothing. */
    private static final int LONGEST_STEP_BYTES = 512;

    /** A step of more bytes than this is also tried at half its length. */
    private static final int USUAL_STEP_BYTES = 128;

    private static final int MOST_STEPS = 8;

    private final MatmulShape shape;
    private final Tiling tiling;
    private final Chip chip;
    private final Fields given;

    BufferLayouts(Matmul kernel, Fields given) {
        this.shape = kernel.shape();
        this.tiling = kernel.tiling();
        this.chip = kernel.target().chip();
        this.given = given;
    }

    /** Some may overflow. The first that does not has the longest chunks, and is a fair guess at the best. */
    List<KeyValues> all() {
        List<KeyValues> layouts = new ArrayList<>();
        for (int step : baseKs()) {
            layouts.addAll(KeyValues.cross(List.of(KeyValues.of(TilingKeys.BASE_K, step)), l1Layouts(step)));
        }
        return KeyValues.cross(bypasses(), layouts);
    }

    private List<Integer> baseKs() {
        if (given.has(TilingKeys.BASE_K) || tiling.strategy().stacksBatches()) {
            return List.of(tiling.baseK());
        }
        int step = shape.leastStep();
        while (step < shape.k() && shape.type().bytes(2L * step) <= LONGEST_STEP_BYTES && fitsL0(2 * step)) {
            step *= 2;
        }
        return shape.type().bytes(step) > USUAL_STEP_BYTES ? List.of(step, step / 2) : List.of(step);
    }

    private boolean fitsL0(int step) {
        return tiling.l0Buffers() * CubeCore.operandBytes(tiling.baseM(), step, shape.type())
                        <= chip.bytes(Figure.L0A_SIZE)
                && tiling.l0Buffers() * CubeCore.operandBytes(tiling.baseN(), step, shape.type())
                        <= chip.bytes(Figure.L0B_SIZE);
    }

    /**
     * For each length of an L1 chunk: equal chunks of A and B in two slots or four. If neither operand is resident,
     * also two slots with the narrower operand's chunk twice as long.
     */
    private List<KeyValues> l1Layouts(int step) {
        if (tiling.strategy() == Strategy.ITER_BATCH) {
            return List.of(KeyValues.NONE);
        }
        List<KeyValues> l1Layouts = new ArrayList<>();
        int stepsOfK = Ints.ceilDiv(shape.k(), step);
        for (int steps = MOST_STEPS; steps >= 1; steps /= 2) {
            if (steps / 2 >= stepsOfK) {
                continue;
            }
            KeyValues equal = KeyValues.of(TilingKeys.L1_KA, steps * step).with(TilingKeys.L1_KB, steps * step);
            if (tiling.baseM() != tiling.baseN() && tiling.fullLoad().isEmpty() && steps < stepsOfK) {
                l1Layouts.add(equal.with(
                        tiling.baseM() < tiling.baseN() ? TilingKeys.L1_KA : TilingKeys.L1_KB, 2 * steps * step));
            }
            l1Layouts.add(equal);
            l1Layouts.add(equal.with(TilingKeys.L1_BUFFERS, 4));
        }
        return l1Layouts;
    }

    /** An input that is read once gains nothing from L2, and may push out what would. */
    private List<KeyValues> bypasses() {
        List<KeyValues> bypasses = new ArrayList<>(List.of(KeyValues.NONE));
        double bytes = shape.bytesRead(Side.A) + shape.bytesRead(Side.B) + shape.outBytes();
        for (Side side : Side.BOTH) {
            int otherExtent = side == Side.A ? shape.n() : shape.mostRows();
            if (2 * bytes > chip.get(Figure.L2_SIZE)
                    && tiling.base(side.other()) >= otherExtent
                    && !tiling.isResident(side)) {
                bypasses.add(KeyValues.of(KernelKeys.BYPASS, Set.of(side.role())));
            }
        }
        return bypasses;
    }
}
