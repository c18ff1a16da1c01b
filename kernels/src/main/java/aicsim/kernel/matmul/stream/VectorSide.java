package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Slots;
import aicsim.hardware.aicore.VectorCore;
import aicsim.kernel.matmul.work.Job;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/**
 * A vector core's part in a matmul: work before the jobs, for each job of its cube core, and after them. All of it goes
 * piece by piece through the same UB slots.
 */
final class VectorSide {
    final VectorCore core;
    final int half;
    private final Slots inputs;
    private final Slots results;
    private final List<Function<Job, Program>> stages = new ArrayList<>();
    private Program before = Programs.NONE;
    private Program after = Programs.NONE;

    VectorSide(VectorCore core, int half) {
        this.core = core;
        this.half = half;
        this.inputs = new Slots(core, "UB input", 2, PipeKind.VECTOR_MTE2, PipeKind.VECTOR);
        this.results = new Slots(core, "UB result", 2, PipeKind.VECTOR, PipeKind.MTE3);
    }

    void beforeJobs(Program program) {
        before = before.then(program);
    }

    /** Stages run in the order in which they were added, which must be the order in which the cube core meets them. */
    void forEachJob(Function<Job, Program> stage) {
        stages.add(stage);
    }

    void afterJobs(Program program) {
        after = after.then(program);
    }

    /** One piece: its loads, if it has any, a vector function, and the transfer of the result. */
    void pass(Code out, List<Instruction> loads, Instruction compute, Instruction store) {
        if (!loads.isEmpty()) {
            inputs.acquire(out);
            loads.forEach(out::add);
            inputs.publish(out);
            inputs.consume(out);
        }
        results.acquire(out);
        out.add(compute);
        if (!loads.isEmpty()) {
            inputs.release(out);
        }
        results.publish(out);
        results.consume(out);
        out.add(store);
        results.release(out);
    }

    /** The instruction of a vector function for so many elements. */
    Sized function(String name, double cyclesPerElement) {
        return new Sized(elements -> core.compute(name, elements, (double) elements * cyclesPerElement));
    }

    void run(Iterator<Job> jobs) {
        Program loop = stages.isEmpty()
                ? Programs.NONE
                : Programs.each(jobs, job -> Programs.each(stages.iterator(), stage -> stage.apply(job)));
        core.run(before.then(loop).then(after));
    }
}
