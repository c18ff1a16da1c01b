package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Slots;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.kernel.matmul.work.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Fixpipe writes the accumulators to global memory. Each vector core loads half, applies the epilogue and stores. */
record ThroughWorkspace(Destination destination, TensorUse workspace) implements Output {
    /** Tiles in the workspace for each core. */
    private static final int SLOTS = 2;

    static ThroughWorkspace of(Destination destination, MatmulTensors tensors, int cores) {
        return new ThroughWorkspace(destination, tensors.tileWorkspace("c_staged", (long) SLOTS * cores));
    }

    @Override
    public Sink open(CoreSetup site) {
        TensorView view = site.launch.view(workspace);
        Handover staged = Handover.of(site, "workspace tile", SLOTS, PipeKind.FIXPIPE, PipeKind.VECTOR_MTE2);
        site.vectors().forEach(vector -> vector.forEachJob(stage(site, vector, staged.of(vector), view)));
        return new Sink() {
            private long tiles;

            @Override
            public void reserve(Code out, Job job) {
                staged.both(Slots::acquire, out);
            }

            @Override
            public Instruction drain(Job job) {
                Box box = destination.boxOf(job);
                return site.cube.store(
                        "store accumulators",
                        box.inCopyOf(box, slot(site, tiles++)).in(view));
            }

            @Override
            public void announce(Code out, Job job) {
                staged.both(Slots::publish, out);
            }
        };
    }

    @Override
    public double instructions(Job job) {
        return 1
                + destination.instructionsPerPiece(1)
                        * Pieces.ofHalves(destination.boxOf(job), destination.pieceElements(1));
    }

    private Function<Job, Program> stage(CoreSetup site, VectorSide vector, Slots slots, TensorView view) {
        Destination.Finisher finisher = destination.finisher(site, vector, 1);
        int elements = destination.pieceElements(1);
        return new Function<>() {
            private long tiles;

            @Override
            public Program apply(Job job) {
                if (job.isPartial()) {
                    return Programs.NONE;
                }
                Box box = destination.boxOf(job);
                long slot = slot(site, tiles++);
                Program pieces = Pieces.ofAtMost(box.half(vector.half), elements)
                        .each((out, piece) -> {
                            List<Instruction> loads = new ArrayList<>();
                            loads.add(vector.core.load(
                                    "load accumulators",
                                    piece.inCopyOf(box, slot).in(view)));
                            finisher.finish(out, piece, loads);
                        });
                return Programs.between(slots::consume, pieces, slots::release);
            }
        };
    }

    private static long slot(CoreSetup site, long tiles) {
        return (long) site.core * SLOTS + tiles % SLOTS;
    }
}
