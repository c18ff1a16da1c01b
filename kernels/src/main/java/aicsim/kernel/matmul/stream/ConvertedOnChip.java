package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Code;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Slots;
import aicsim.hardware.chip.DataType;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.work.Job;
import java.util.List;

/** Narrow weights that the vector cores convert and copy straight into L1, as on 950. */
record ConvertedOnChip(Conversion conversion) implements Input {
    @Override
    public Feed open(CoreSetup site) {
        Footprint footprint = conversion.footprint();
        DataType type = footprint.shape().type();
        Handover l1 = Handover.of(site, "L1 B", footprint.tiling().l1Buffers(), PipeKind.MTE3, PipeKind.MTE1);
        for (VectorSide vector : site.vectors()) {
            Sized copy = new Sized(vector.core::copyToL1);
            vector.forEachJob(conversion.stage(
                    site, vector, l1.of(vector), (piece, chunk, chunks) -> copy.of(type.bytes(piece.elements()))));
        }
        return new ChunkFeed(site.cube, List.of(conversion.weights()), conversion.chunkK(), footprint) {
            @Override
            void fillSlot(Code out, Job job, int kFrom, int kTo) {
                // The vector cores fill it, and need no word from the cube core but that it is free.
            }

            @Override
            void awaitSlot(Code out) {
                l1.both(Slots::consume, out);
            }

            @Override
            void freeSlot(Code out) {
                l1.both(Slots::release, out);
            }
        };
    }

    @Override
    public double instructions(Job job) {
        return conversion.instructions(job) + StepCopy.steps(job, conversion.footprint());
    }
}
