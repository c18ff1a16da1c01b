package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Instruction;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.DataType;
import aicsim.kernel.emit.SizeCache;
import aicsim.kernel.emit.Slots;
import aicsim.kernel.matmul.work.Job;

/** Narrow weights that the vector cores convert and copy straight into L1, as on 950. */
record ConvertedOnChip(WeightConversion conversion) implements InputPath {
    @Override
    public Feed open(CoreSetup setup) {
        DataType type = conversion.footprint().shape().type();
        Slots l1 = Slots.handover(setup.launch, "L1 B", setup.tiling.l1Buffers(), PipeKind.MTE3, PipeKind.MTE1);
        for (VectorCoreSetup vector : setup.vectors()) {
            SizeCache<Instruction> copy =
                    new SizeCache<>((rows, columns) -> vector.core.copyToL1(type.bytes(rows * columns)));
            conversion.convertOn(setup, vector, l1, piece -> copy.get(piece.rows(), piece.columns()));
        }
        // The vector cores fill L1, and need no word from the cube core but that a slot is free.
        return conversion.feed(setup, l1, (out, job, kFrom, kTo) -> {});
    }

    @Override
    public double instructions(Job job) {
        return conversion.instructions(job);
    }
}
