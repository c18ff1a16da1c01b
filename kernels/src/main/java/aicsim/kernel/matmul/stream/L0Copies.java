package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.kernel.emit.SizeCache;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.work.Job;
import java.util.ArrayList;
import java.util.List;

/** MTE1's copies of some operands, for each L0 step of a job. */
final class L0Copies {
    private final List<InputTensor> operands;
    private final Footprint footprint;
    private final List<SizeCache<Instruction>> byBytes = new ArrayList<>();
    private final Instruction[] ofWholeStep;
    private final Instruction[] ofLastStep;

    L0Copies(CubeCore cube, List<InputTensor> operands, Footprint footprint) {
        this.operands = operands;
        this.footprint = footprint;
        this.ofWholeStep = new Instruction[operands.size()];
        this.ofLastStep = new Instruction[operands.size()];
        operands.forEach(operand -> byBytes.add(new SizeCache<>((rows, bytes) -> copy(cube, operand, bytes))));
    }

    static int steps(Job job, Footprint footprint) {
        return Ints.ceilDiv(job.depth(), footprint.tiling().baseK());
    }

    void begin(Job job) {
        int baseK = footprint.tiling().baseK();
        for (int i = 0; i < operands.size(); i++) {
            ofWholeStep[i] = byBytes.get(i).get(1, bytes(operands.get(i), job, baseK));
            ofLastStep[i] = byBytes.get(i).get(1, bytes(operands.get(i), job, (job.depth() - 1) % baseK + 1));
        }
    }

    /** Emits a step's copies. The first opens a tile's span, if asked to. */
    void emit(Code out, boolean lastStep, boolean opens) {
        Instruction[] copies = lastStep ? ofLastStep : ofWholeStep;
        out.add(opens ? copies[0].opening() : copies[0]);
        for (int i = 1; i < copies.length; i++) {
            out.add(copies[i]);
        }
    }

    private long bytes(InputTensor operand, Job job, int depth) {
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
