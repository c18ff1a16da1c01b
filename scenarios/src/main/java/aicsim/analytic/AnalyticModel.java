package aicsim.analytic;

import aicsim.analytic.Estimate.Branch;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.chip.L2Sharing;
import aicsim.kernel.Kernel;
import aicsim.kernel.Target;
import aicsim.kernel.matmul.Matmul;
import aicsim.kernel.matmul.MatmulShape;
import aicsim.kernel.matmul.Tiling;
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

        double elementBytes = shape.type().bits() / 8.0 + (shape.type().isMicroscaled() ? SCALE_BYTES_PER_ELEMENT : 0);
        double bytesA = (double) shape.batch() * shape.m() * shape.k() * elementBytes;
        double bytesB = (double) shape.batch() * shape.n() * shape.k() * elementBytes;
        double bytesC =
                (double) shape.batch() * shape.m() * shape.n() * shape.outType().bits() / 8.0;
        double readA = bytesA * Math.max(1, (double) shape.n() / tiling.baseN());
        double readB = bytesB * Math.max(1, (double) shape.m() / tiling.baseM());
        double repeats = (readA - bytesA) + (readB - bytesB);

        Branch branch = branch(bytesA + bytesB, bytesC, chip.get(Figure.L2_SIZE));
        double repeatsFromHbm = branch == Branch.INPUTS_SPILL ? repeats : 0;
        return new Estimate(
                shape.flops() / (chip.cubeFlops(shape.type()) * coreShare / MICROS_PER_SECOND),
                (readA / chip.get(Figure.L0A_BYTES_PER_CYCLE) + readB / chip.get(Figure.L0B_BYTES_PER_CYCLE))
                        / cycleRate,
                (bytesA + bytesB + repeatsFromHbm) / hbmRate,
                (repeats - repeatsFromHbm) / l2Rate,
                bytesC / (branch == Branch.RESIDENT ? l2Rate : hbmRate),
                branch);
    }

    private static Branch branch(double inputBytes, double outputBytes, double l2Bytes) {
        if (inputBytes > l2Bytes) {
            return Branch.INPUTS_SPILL;
        }
        return inputBytes + outputBytes > l2Bytes ? Branch.OUTPUT_SPILLS : Branch.RESIDENT;
    }
}
