package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Barrier;
import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.kernel.matmul.work.Job;
import java.util.ArrayList;
import java.util.List;

/**
 * Partial sums go to a workspace. Once all are there, the vector cores of the cores that computed a tile's parts share
 * the tile: each loads its slice of every part, adds them in order, finishes and stores.
 *
 * @param wholeTiles the output of the jobs that have all of K
 */
record Reduction(Destination destination, TensorUse workspace, Output wholeTiles) implements Output {
    @Override
    public Sink open(CoreSetup site) {
        Sink whole = wholeTiles.open(site);
        TensorView view = site.launch.view(workspace);
        Barrier stored = site.barrier("parts stored", PipeKind.FIXPIPE, Math.toIntExact(site.schedule.partials()));
        for (VectorSide vector : site.vectors()) {
            Destination.Finisher finisher = destination.finisher(site, vector, parts());
            vector.afterJobs(Programs.once(out -> out.add(stored.await(PipeKind.VECTOR_MTE2.ordinal()))));
            vector.afterJobs(Programs.each(
                    site.schedule.jobsOf(site.core),
                    job -> job.isPartial() ? addUp(job, vector, finisher, view) : Programs.NONE));
        }
        return new Sink() {
            @Override
            public void reserve(Code out, Job job) {
                if (!job.isPartial()) {
                    whole.reserve(out, job);
                }
            }

            @Override
            public Instruction drain(Job job) {
                if (!job.isPartial()) {
                    return whole.drain(job);
                }
                Box box = destination.boxOf(job);
                return site.cube.store(
                        "store part", box.inCopyOf(box, job.part()).in(view));
            }

            @Override
            public void announce(Code out, Job job) {
                if (job.isPartial()) {
                    out.add(stored.arrive());
                } else {
                    whole.announce(out, job);
                }
            }
        };
    }

    @Override
    public double instructions(Job job) {
        if (!job.isPartial()) {
            return wholeTiles.instructions(job);
        }
        Pieces slices = slices(destination.boxOf(job));
        double pieces =
                (double) slices.count() * (double) piecesOf(slices.get(0)).count();
        return 1 + pieces * destination.instructionsPerPiece(parts()) / parts();
    }

    private Program addUp(Job job, VectorSide vector, Destination.Finisher finisher, TensorView view) {
        Box box = destination.boxOf(job);
        Pieces slices = slices(box);
        long part = job.part() % parts();
        long slice = Chip.VECTOR_CORES_PER_CORE * part + vector.half;
        if (slice >= slices.count()) {
            return Programs.NONE;
        }
        return piecesOf(slices.get(slice)).each((out, piece) -> {
            List<Instruction> loads = new ArrayList<>();
            for (int other = 0; other < parts(); other++) {
                loads.add(vector.core.load(
                        "load part",
                        piece.inCopyOf(box, job.part() - part + other).in(view)));
            }
            finisher.finish(out, piece, loads);
        });
    }

    private Pieces slices(Box tile) {
        return Pieces.among(tile, Chip.VECTOR_CORES_PER_CORE * parts());
    }

    private Pieces piecesOf(Box slice) {
        return Pieces.ofAtMost(slice, destination.pieceElements(parts()));
    }

    private int parts() {
        return destination.footprint().tiling().splitK();
    }
}
