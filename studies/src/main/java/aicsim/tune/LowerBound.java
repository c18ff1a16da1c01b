package aicsim.tune;

import aicsim.core.Picos;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.chip.Family;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.chip.L2Sharing;
import aicsim.hardware.memory.TensorUse;
import aicsim.kernel.matmul.Matmul;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.work.Job;
import aicsim.kernel.matmul.work.Schedule;
import aicsim.kernel.matmul.work.Strips;

/**
 * A time that a matmul cannot beat, whatever its buffer layout: the launch, and then the longest that any one pipe
 * or link must be busy. Whatever is left out, such as latencies and the cost of rows, could only add to it.
 *
 * @param coreUs the busiest core's busiest pipe
 * @param chipUs the links that all cores share
 */
record LowerBound(double launchUs, double coreUs, double chipUs) {
    private static final double MICROS_PER_SECOND = 1e6;

    /** Over more rounds than this the cores differ little, so only the first and the mean are worked out. */
    private static final int MOST_ROUNDS_COMPARED = 16;

    /** {@code chip} has the constants of the timing. */
    static LowerBound of(Matmul kernel, Chip chip) {
        Schedule schedule = kernel.schedule();
        int compared = schedule.work().shares() > (long) MOST_ROUNDS_COMPARED * schedule.cores() ? 1 : schedule.cores();
        double cubeShare = (double) schedule.cores() / chip.cores();
        double coreSeconds = kernel.shape().flops()
                / (cubeShare * chip.cubeFlops(kernel.shape().type()));
        double readBytes = 0;
        for (int core = 0; core < compared; core++) {
            CoreWork work = new CoreWork(kernel, chip);
            schedule.jobsOf(core).forEachRemaining(work::add);
            coreSeconds = Math.max(coreSeconds, work.seconds());
            readBytes += work.readBytes;
        }
        double chipSeconds = Math.max(
                readBytes / (chip.get(Figure.BW_L2) * chip.get(Constant.L2_READ_EFFICIENCY)),
                coldBytes(kernel) / (chip.get(Figure.BW_HBM) * chip.get(Constant.HBM_EFFICIENCY)));
        return new LowerBound(
                Picos.toMicros((double) kernel.launchPicos(chip)),
                coreSeconds * MICROS_PER_SECOND,
                chipSeconds * MICROS_PER_SECOND);
    }

    double timeUs() {
        return launchUs + Math.max(coreUs, chipUs);
    }

    /** The input bytes that must come from HBM. Named inputs are left out, since A and B may be one tensor. */
    private static double coldBytes(Matmul kernel) {
        double bytes = 0;
        for (Side side : Side.BOTH) {
            TensorUse use = kernel.operands().get(side.ordinal());
            if (use.caching() != TensorUse.Caching.WARM && use.name().isEmpty()) {
                bytes += kernel.shape().bytesRead(side);
            }
        }
        return bytes;
    }

    /** The least that one core's jobs ask of each of its pipes. */
    private static final class CoreWork {
        private final Matmul kernel;
        private final MatmulShape shape;
        private final Chip chip;
        private double cubeCycles;
        private double mte1Cycles;
        private double readBytes;
        private double writtenBytes;

        CoreWork(Matmul kernel, Chip chip) {
            this.kernel = kernel;
            this.shape = kernel.shape();
            this.chip = chip;
        }

        void add(Job job) {
            int rows = job.extent(Side.A);
            int columns = job.extent(Side.B);
            cubeCycles += (double) job.batches()
                    * Ints.ceilDiv(rows, Family.CUBE_BLOCK)
                    * Ints.ceilDiv(columns, Family.CUBE_BLOCK)
                    * Ints.up(job.depth(), CubeCore.blockDepth(shape.type()))
                    / chip.family().cubeDepth(shape.type());
            addInput(job, Side.A, Figure.L0A_BYTES_PER_CYCLE);
            addInput(job, Side.B, Figure.L0B_BYTES_PER_CYCLE);
            double outputs = (double) job.batches() * rows * columns;
            writtenBytes += job.isPartial()
                    ? outputs * Float.BYTES
                    : outputs * shape.outColumns() / shape.n() * shape.outType().bits() / Byte.SIZE;
        }

        double seconds() {
            return Math.max(
                    Math.max(cubeCycles, mte1Cycles) / chip.get(Figure.FREQUENCY),
                    Math.max(
                            readBytes / portRate(Constant.L2_READ_EFFICIENCY),
                            writtenBytes / portRate(Constant.L2_WRITE_EFFICIENCY)));
        }

        private void addInput(Job job, Side side, Figure l0Rate) {
            mte1Cycles += kernel.footprint().operandBytes(side, job.batches(), job.extent(side), job.depth())
                    / chip.get(l0Rate);
            boolean isHeld = kernel.schedule().work() instanceof Strips strips && !strips.isFirstUse(job, side);
            if (!isHeld && !kernel.tiling().isResident(side)) {
                double elements = (double) job.batches() * job.extent(side) * job.depth();
                readBytes += elements * shape.storedType(side).bits() / Byte.SIZE;
            }
        }

        private double portRate(Constant efficiency) {
            double peak = chip.l2Sharing() == L2Sharing.SLICED
                    ? chip.l2BandwidthPerCore()
                    : Math.min(chip.get(Figure.BW_L2), chip.get(Constant.BW_CORE_PORT));
            return peak * chip.get(efficiency);
        }
    }
}
