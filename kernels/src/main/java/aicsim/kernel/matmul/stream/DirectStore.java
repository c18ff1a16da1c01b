package aicsim.kernel.matmul.stream;

import aicsim.hardware.memory.TensorView;
import aicsim.kernel.matmul.work.Job;

/** Fixpipe writes the tile to C; a cast or a dequantisation rides along. */
record DirectStore(Destination destination) implements Output {
    @Override
    public Sink open(CoreSetup site) {
        TensorView c = site.launch.view(destination.c());
        return job -> site.cube.store("store C", destination.boxOf(job).in(c));
    }

    @Override
    public double instructions(Job job) {
        return 1;
    }
}
