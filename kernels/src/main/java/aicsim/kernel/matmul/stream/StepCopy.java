package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Instruction;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.work.Job;

/** MTE1's copy of one operand for each L0 step of a job. */
final class StepCopy {
    private final InputTensor operand;
    private final Footprint footprint;
    private final Sized copies;
    private final Sized shortCopies;
    private long wholeBytes;
    private long lastBytes;

    StepCopy(CubeCore cube, InputTensor operand, Footprint footprint) {
        this.operand = operand;
        this.footprint = footprint;
        this.copies = new Sized(bytes -> copy(cube, operand, bytes));
        this.shortCopies = new Sized(bytes -> copy(cube, operand, bytes));
    }

    static int steps(Job job, Footprint footprint) {
        return Ints.ceilDiv(job.depth(), footprint.tiling().baseK());
    }

    void begin(Job job) {
        int baseK = footprint.tiling().baseK();
        wholeBytes = bytes(job, baseK);
        lastBytes = bytes(job, (job.depth() - 1) % baseK + 1);
    }

    Instruction of(boolean lastStep) {
        return lastStep ? shortCopies.of(lastBytes) : copies.of(wholeBytes);
    }

    private long bytes(Job job, int depth) {
        Side side = operand.side();
        return (long)
                (operand.isScale()
                        ? footprint.scaleBytes(side, job.batches(), job.extent(side), depth)
                        : footprint.operandBytes(side, job.batches(), job.extent(side), depth));
    }

    private static Instruction copy(CubeCore cube, InputTensor operand, long bytes) {
        if (operand.isScale()) {
            return cube.copyScales(bytes);
        }
        return operand.side() == Side.A ? cube.copyToL0a(bytes) : cube.copyToL0b(bytes);
    }
}
