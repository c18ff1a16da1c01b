package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.memory.Region;
import aicsim.kernel.emit.Box;
import aicsim.kernel.emit.Programs;
import aicsim.kernel.emit.SizeCache;
import aicsim.kernel.emit.Slots;
import aicsim.kernel.emit.VectorPipeline;
import aicsim.kernel.matmul.work.Job;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A vector core's part in a matmul: work before the jobs, for each job of its cube core, and after them. All of it goes
 * piece by piece through the same UB slots.
 */
final class VectorCoreSetup {
    final VectorCore core;
    final int half;
    private final VectorPipeline ub;
    private final List<Function<Job, Program>> stages = new ArrayList<>();
    private Program before = Programs.NONE;
    private Program after = Programs.NONE;

    VectorCoreSetup(VectorCore core, int half) {
        this.core = core;
        this.half = half;
        this.ub = new VectorPipeline(core, 2, "UB result");
    }

    void beforeJobs(Program program) {
        before = before.then(program);
    }

    /** Stages run in the order in which they were added, which must be the order in which the cube core meets them. */
    void forEachJob(Function<Job, Program> stage) {
        stages.add(stage);
    }

    /** A stage that finishes this core's half of each tile that is handed over. Partial sums go another way. */
    void finishTiles(Slots handover, int aiCore, OutputTensor output, OutputTensor.Finisher finisher) {
        Slots slots = handover.half(half);
        forEachJob(job -> {
            if (job.isPartial()) {
                return Programs.NONE;
            }
            Box tile = output.boxOf(job);
            Program finish = finisher.of(tile.half(half), tile, slots.nextPlane(aiCore));
            return Programs.once(slots::consume).then(finish).then(Programs.once(slots::release));
        });
    }

    void afterJobs(Program program) {
        after = after.then(program);
    }

    void load(Code out, String name, Region region) {
        ub.load(out, core.load(name, region));
    }

    /** Applies a function to the piece, which is in UB or has just been loaded, and moves the result out. */
    void finish(Code out, SizeCache<Instruction> function, Box piece, Instruction transfer) {
        ub.computeAndStore(out, function.get(piece.rows(), piece.columns()), transfer);
    }

    /** The instruction of a vector function, by the size of its piece. */
    SizeCache<Instruction> function(String name, double cyclesPerElement) {
        return new SizeCache<>(
                (rows, columns) -> core.compute(name, rows * columns, (double) (rows * columns) * cyclesPerElement));
    }

    void run(Supplier<Iterator<Job>> jobs) {
        Program loop = stages.isEmpty()
                ? Programs.NONE
                : Programs.each(jobs.get(), job -> Programs.each(stages.iterator(), stage -> stage.apply(job)));
        core.run(before.then(loop).then(after));
    }
}
