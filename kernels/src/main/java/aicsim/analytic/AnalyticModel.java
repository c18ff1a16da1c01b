package aicsim.analytic;

import aicsim.analytic.Estimate.Branch;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.chip.L2Sharing;
import aicsim.kernel.Kernel;
import aicsim.kernel.Target;
import aicsim.kernel.matmul.Matmul;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Tiling;
import java.util.Optional;

/**
 * The closed form of CANN's matmul performance guide (cann-samples), at data-sheet rates. It has no rounding, no
 * imbalance, no fill and drain, no launch and no eviction, and it takes every input to start in HBM.
 */
public final class AnalyticModel {
    private static final double MICROS_PER_SECOND = 1e6;
    private static final double SCALE_BYTES_PER_ELEMENT = 1 / 32.0;

    private AnalyticModel() {}

    /** The estimate for a matmul; other kernels have none. */
    public static Optional<Estimate> estimate(Kernel kernel) {
        return kernel instanceof Matmul matmul
                ? Optional.of(estimate(matmul.shape(), matmul.tiling(), matmul.target()))
                : Optional.empty();
    }

    private static Estimate estimate(MatmulShape shape, Tiling tiling, Target target) {
        Chip chip = target.chip();
        double coreShare = (double) target.cores() / chip.cores();
        double l2Rate =
                chip.get(Figure.BW_L2) * (chip.l2Sharing() == L2Sharing.SLICED ? coreShare : 1) / MICROS_PER_SECOND;
        double hbmRate = chip.get(Figure.BW_HBM) / MICROS_PER_SECOND;
        double cycleRate = chip.get(Figure.FREQUENCY) * target.cores() / MICROS_PER_SECOND;

        double bytesA = firstReads(shape, Side.A) * elementBytes(shape.type());
        double bytesB = firstReads(shape, Side.B) * elementBytes(shape.typeB());
        double bytesC = shape.outBytes();
        double usedA =
                (double) shape.batch() * shape.m() * shape.k() * Math.max(1, (double) shape.n() / tiling.baseN());
        double usedB = (double) shape.n() * shape.k() * rowsOfTiles(shape, tiling);
        double repeats = (usedA * elementBytes(shape.type()) - bytesA) + (usedB * elementBytes(shape.typeB()) - bytesB);

        Branch branch = branch(bytesA + bytesB, bytesC, chip.get(Figure.L2_SIZE));
        double repeatsFromHbm = branch == Branch.INPUTS_SPILL ? repeats : 0;
        return new Estimate(
                shape.flops() / (chip.cubeFlops(shape.type()) * coreShare / MICROS_PER_SECOND),
                (usedA / chip.get(Figure.L0A_BYTES_PER_CYCLE) + usedB / chip.get(Figure.L0B_BYTES_PER_CYCLE))
                        * elementBytes(shape.type())
                        / cycleRate,
                (bytesA + bytesB + repeatsFromHbm) / hbmRate,
                (repeats - repeatsFromHbm) / l2Rate,
                bytesC / (branch == Branch.RESIDENT ? l2Rate : hbmRate),
                branch);
    }

    /** The elements of an operand that are read at all: of a broadcast one once, and none of an empty expert. */
    private static double firstReads(MatmulShape shape, Side side) {
        return (double) shape.planesRead(side) * shape.extent(side) * shape.k();
    }

    /** How often a whole B is read, over all batches or experts. */
    private static double rowsOfTiles(MatmulShape shape, Tiling tiling) {
        double sum = 0;
        for (int rows : shape.isGrouped() ? shape.groups().toIntArray() : new int[] {shape.m()}) {
            sum += rows == 0 ? 0 : Math.max(1, (double) rows / tiling.baseM());
        }
        return shape.batch() * sum;
    }

    private static double elementBytes(DataType type) {
        return type.bits() / 8.0 + (type.isMicroscaled() ? SCALE_BYTES_PER_ELEMENT : 0);
    }

    private static Branch branch(double inputBytes, double outputBytes, double l2Bytes) {
        if (inputBytes > l2Bytes) {
            return Branch.INPUTS_SPILL;
        }
        return inputBytes + outputBytes > l2Bytes ? Branch.OUTPUT_SPILLS : Branch.RESIDENT;
    }
}
