package aicsim.kernel.matmul.stream;

import aicsim.hardware.Ints;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Region;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.kernel.emit.Box;
import aicsim.kernel.emit.Slots;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.work.Job;

/** Narrow weights that the vector cores convert into a workspace, from which MTE2 loads them, as on 910B. */
record ConvertedInMemory(WeightConversion conversion, TensorUse workspace) implements InputPath {
    /** Chunks in the workspace for each core. */
    private static final int SLOTS = 2;

    static ConvertedInMemory of(WeightConversion conversion, MatmulTensors tensors, int cores) {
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
    public Feed open(CoreSetup setup) {
        TensorView view = setup.launch.view(workspace);
        Slots converted = Slots.handover(setup.launch, "converted B", SLOTS, PipeKind.MTE3, PipeKind.MTE2);
        for (VectorCoreSetup vector : setup.vectors()) {
            conversion.convertOn(
                    setup, vector, converted, piece -> vector.core.store("store converted B", piece.in(view)));
        }
        Slots l1 = Slots.within(setup.cube, "L1 B", setup.tiling.l1Buffers(), PipeKind.MTE2, PipeKind.MTE1);

        return conversion.feed(setup, l1, (out, job, kFrom, kTo) -> {
            Box chunk = conversion.weights().box(job, kFrom, kTo);
            Region slot = chunk.inCopyOf(chunk, converted.nextPlane(setup.core)).in(view);
            l1.acquire(out);
            converted.drain(out, setup.cube.load("load converted B", slot));
            l1.publish(out);
        });
    }

    @Override
    public double instructions(Job job) {
        return conversion.instructions(job) + Ints.ceilDiv(job.depth(), conversion.chunkK());
    }
}
