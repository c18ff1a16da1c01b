package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Barrier;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.kernel.emit.Box;
import aicsim.kernel.emit.Programs;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.stream.OutputTensor.Finisher;
import aicsim.kernel.matmul.stream.OutputTensor.Staging;
import aicsim.kernel.matmul.work.Job;

/**
 * Fixpipe writes or adds each job's sums to their place in an FP32 copy of C. Once all cube cores have ended, each vector
 * core finishes its half of its cube core's tiles.
 */
record FinishedAtEnd(OutputTensor output, TensorUse workspace) implements OutputPath {
    @Override
    public Sink open(CoreSetup setup) {
        MatmulShape shape = output.footprint().shape();
        TensorView view = setup.launch.view(workspace);
        Barrier summed = setup.barrier("sums complete", PipeKind.FIXPIPE, setup.schedule.cores());
        setup.afterMainLoop(summed.arrive());
        Box whole = new Box(0, 0, 0, shape.m(), shape.n());
        for (VectorCoreSetup vector : setup.vectors()) {
            Finisher finisher = output.finisher(setup, vector, new Staging("load sums", view, 1));
            vector.afterJobs(Programs.of(summed.await(PipeKind.VECTOR_MTE2.ordinal())));
            vector.afterJobs(Programs.each(
                    setup.schedule.jobsOf(setup.core),
                    job -> completesTile(job)
                            ? finisher.of(output.boxOf(job).half(vector.half), whole, 0)
                            : Programs.NONE));
        }
        return (out, job) -> setup.drainTile(
                out, setup.cube.store("store sums", output.boxOf(job).in(view)));
    }

    @Override
    public double instructions(Job job) {
        return 1 + (completesTile(job) ? output.instructionsOfHalves(output.boxOf(job), 1) : 0);
    }

    private boolean completesTile(Job job) {
        return job.kTo() == output.footprint().shape().k();
    }
}
