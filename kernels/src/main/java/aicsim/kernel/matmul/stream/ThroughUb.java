package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Instruction;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.TensorView;
import aicsim.kernel.emit.Box;
import aicsim.kernel.emit.Programs;
import aicsim.kernel.emit.SizeCache;
import aicsim.kernel.emit.Slots;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.stream.OutputTensor.Finisher;
import aicsim.kernel.matmul.work.Job;

/** Fixpipe writes half of the tile's rows to each vector core's UB. They apply the epilogue, if any, and store. */
record ThroughUb(OutputTensor output) implements OutputPath {
    @Override
    public Sink open(CoreSetup setup) {
        Footprint footprint = output.footprint();
        PipeKind reader = hasEpilogue() ? PipeKind.VECTOR : PipeKind.MTE3;
        Slots ub = Slots.handover(setup.launch, "UB tile", footprint.ub().slots(), PipeKind.FIXPIPE, reader);
        for (VectorCoreSetup vector : setup.vectors()) {
            Finisher finisher = hasEpilogue() ? output.finisher(setup, vector, null) : storing(setup, vector);
            vector.finishTiles(ub, setup.core, output, finisher);
        }
        SizeCache<Instruction> copy = new SizeCache<>((rows, columns) ->
                setup.cube.copyToUb(rows * columns, footprint.landedType(), Chip.VECTOR_CORES_PER_CORE));
        return (out, job) -> {
            Box box = output.boxOf(job);
            setup.handOverTile(out, ub, copy.get(box.rows(), box.columns()));
        };
    }

    @Override
    public double instructions(Job job) {
        Box box = output.boxOf(job);
        return 1 + (hasEpilogue() ? output.instructionsOfHalves(box, 0) : Math.min(2, box.rows()));
    }

    private Finisher storing(CoreSetup setup, VectorCoreSetup vector) {
        TensorView c = setup.launch.view(output.c());
        return (half, tile, plane) -> half.rows() == 0
                ? Programs.NONE
                : Programs.once(out -> out.add(vector.core.store("store C", half.in(c))));
    }

    private boolean hasEpilogue() {
        return output.footprint().shape().epilogue().isPresent();
    }
}
