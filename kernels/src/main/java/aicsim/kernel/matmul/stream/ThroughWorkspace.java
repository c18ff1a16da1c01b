package aicsim.kernel.matmul.stream;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Region;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.kernel.emit.Box;
import aicsim.kernel.emit.Slots;
import aicsim.kernel.matmul.stream.OutputTensor.Staging;
import aicsim.kernel.matmul.work.Job;

/** Fixpipe writes the accumulators to global memory. Each vector core loads half, applies the epilogue and stores. */
record ThroughWorkspace(OutputTensor output, TensorUse workspace) implements OutputPath {
    /** Tiles in the workspace for each core. */
    private static final int SLOTS = 2;

    static ThroughWorkspace of(OutputTensor output, MatmulTensors tensors, int cores) {
        return new ThroughWorkspace(output, tensors.tileWorkspace("c_staged", (long) SLOTS * cores));
    }

    @Override
    public Sink open(CoreSetup setup) {
        TensorView view = setup.launch.view(workspace);
        Slots staged = Slots.handover(setup.launch, "workspace tile", SLOTS, PipeKind.FIXPIPE, PipeKind.VECTOR_MTE2);
        Staging staging = new Staging("load accumulators", view, 1);
        for (VectorCoreSetup vector : setup.vectors()) {
            vector.finishTiles(staged, setup.core, output, output.finisher(setup, vector, staging));
        }
        return (out, job) -> {
            Box box = output.boxOf(job);
            Region slot = box.inCopyOf(box, staged.nextPlane(setup.core)).in(view);
            setup.handOverTile(out, staged, setup.cube.store("store accumulators", slot));
        };
    }

    @Override
    public double instructions(Job job) {
        return 1 + output.instructionsOfHalves(output.boxOf(job), 1);
    }
}
