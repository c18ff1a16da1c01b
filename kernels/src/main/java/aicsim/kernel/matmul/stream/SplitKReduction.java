package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Barrier;
import aicsim.core.pipe.Program;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Region;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.kernel.emit.Box;
import aicsim.kernel.emit.Pieces;
import aicsim.kernel.emit.Programs;
import aicsim.kernel.matmul.stream.OutputTensor.Finisher;
import aicsim.kernel.matmul.stream.OutputTensor.Staging;
import aicsim.kernel.matmul.work.Job;

/**
 * Partial sums go to a workspace. Once all are there, the vector cores of the cores that computed a tile's parts share
 * the tile: each loads its slice of every part, adds them in order, finishes and stores.
 *
 * @param wholeTiles the output of the jobs that have all of K
 */
record SplitKReduction(OutputTensor output, TensorUse workspace, OutputPath wholeTiles) implements OutputPath {
    @Override
    public Sink open(CoreSetup setup) {
        Sink whole = wholeTiles.open(setup);
        TensorView view = setup.launch.view(workspace);
        Barrier stored = setup.barrier("parts stored", PipeKind.FIXPIPE, Math.toIntExact(setup.schedule.partials()));
        for (VectorCoreSetup vector : setup.vectors()) {
            Finisher finisher = output.finisher(setup, vector, new Staging("load part", view, parts()));
            vector.afterJobs(Programs.of(stored.await(PipeKind.VECTOR_MTE2.ordinal())));
            vector.afterJobs(Programs.each(
                    setup.schedule.jobsOf(setup.core),
                    job -> job.isPartial() ? addUp(job, vector.half, finisher) : Programs.NONE));
        }
        return (out, job) -> {
            if (job.isPartial()) {
                Box box = output.boxOf(job);
                Region plane = box.inCopyOf(box, job.part()).in(view);
                setup.drainTile(out, setup.cube.store("store part", plane));
                out.add(stored.arrive());
            } else {
                whole.drain(out, job);
            }
        };
    }

    @Override
    public double instructions(Job job) {
        if (!job.isPartial()) {
            return wholeTiles.instructions(job);
        }
        Pieces slices = slices(output.boxOf(job));
        Pieces ofSlice = Pieces.ofAtMost(slices.get(0), output.pieceElements(parts()));
        double pieces = (double) slices.count() * (double) ofSlice.count();
        return 1 + pieces * output.instructionsPerPiece(parts()) / parts();
    }

    private Program addUp(Job job, int half, Finisher finisher) {
        Box box = output.boxOf(job);
        Pieces slices = slices(box);
        long part = job.part() % parts();
        long slice = Chip.VECTOR_CORES_PER_CORE * part + half;
        return slice < slices.count() ? finisher.of(slices.get(slice), box, job.part() - part) : Programs.NONE;
    }

    private Pieces slices(Box tile) {
        return Pieces.among(tile, Chip.VECTOR_CORES_PER_CORE * parts());
    }

    private int parts() {
        return output.footprint().tiling().splitK();
    }
}
