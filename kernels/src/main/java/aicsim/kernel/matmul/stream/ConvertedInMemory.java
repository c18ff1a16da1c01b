package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Code;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Slots;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.work.Job;
import java.util.List;

/** Narrow weights that the vector cores convert into a workspace, from which MTE2 loads them, as on 910B. */
record ConvertedInMemory(Conversion conversion, TensorUse workspace) implements Input {
    /** Chunks in the workspace for each core. */
    private static final int SLOTS = 2;

    static ConvertedInMemory of(Conversion conversion, MatmulTensors tensors, int cores) {
        Footprint footprint = conversion.footprint();
        Box chunk = conversion.weights().box(0, 0, footprint.tiling().baseN(), 0, conversion.chunkK());
        return new ConvertedInMemory(
                conversion,
                tensors.workspace(
                        "b_converted",
                        (long) SLOTS * cores,
                        chunk.rows(),
                        chunk.columns(),
                        footprint.shape().type()));
    }

    @Override
    public Feed open(CoreSetup site) {
        Footprint footprint = conversion.footprint();
        TensorView view = site.launch.view(workspace);
        Handover converted = Handover.of(site, "converted B", SLOTS, PipeKind.MTE3, PipeKind.MTE2);
        Slots l1 = new Slots(site.cube, "L1 B", footprint.tiling().l1Buffers(), PipeKind.MTE2, PipeKind.MTE1);
        for (VectorSide vector : site.vectors()) {
            vector.forEachJob(conversion.stage(
                    site,
                    vector,
                    converted.of(vector),
                    (piece, chunk, chunks) -> vector.core.store(
                            "store converted B",
                            piece.inCopyOf(chunk, slot(site, chunks)).in(view))));
        }
        return new ChunkFeed(site.cube, List.of(conversion.weights()), conversion.chunkK(), footprint) {
            private long chunks;

            @Override
            void fillSlot(Code out, Job job, int kFrom, int kTo) {
                Box chunk = conversion.weights().box(job, kFrom, kTo);
                l1.acquire(out);
                converted.both(Slots::consume, out);
                out.add(site.cube.load(
                        "load converted B",
                        chunk.inCopyOf(chunk, slot(site, chunks++)).in(view)));
                converted.both(Slots::release, out);
                l1.publish(out);
            }

            @Override
            void awaitSlot(Code out) {
                l1.consume(out);
            }

            @Override
            void freeSlot(Code out) {
                l1.release(out);
            }
        };
    }

    @Override
    public double instructions(Job job) {
        return conversion.instructions(job)
                + Ints.ceilDiv(job.depth(), conversion.chunkK())
                + StepCopy.steps(job, conversion.footprint());
    }

    private static long slot(CoreSetup site, long chunks) {
        return (long) site.core * SLOTS + chunks % SLOTS;
    }
}
