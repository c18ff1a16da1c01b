package aicsim.kernel.matmul.stream;

import aicsim.hardware.memory.TensorView;
import aicsim.kernel.matmul.work.Job;

/** Fixpipe writes the tile to C; a cast or a dequantisation rides along. */
record DirectStore(OutputTensor output) implements OutputPath {
    @Override
    public Sink open(CoreSetup setup) {
        TensorView c = setup.launch.view(output.c());
        return (out, job) -> setup.drainTile(
                out, setup.cube.store("store C", output.boxOf(job).in(c)));
    }

    @Override
    public double instructions(Job job) {
        return 1;
    }
}
