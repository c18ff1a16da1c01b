package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.kernel.matmul.work.Job;

/** A way for a finished tile to get from L0C to C. It is planned once for a kernel, and opened on each core. */
interface Output {
    /** An output on one core. The main loop calls its methods in order, once for each job. */
    interface Sink {
        /** Makes Fixpipe wait until there is room for the tile. */
        default void reserve(Code out, Job job) {}

        /** Fixpipe's transfer of the tile. */
        Instruction drain(Job job);

        /** Tells whoever takes the tile on that it has arrived. */
        default void announce(Code out, Job job) {}
    }

    Sink open(CoreSetup site);

    /** About how many instructions it adds to a job, on the cube and vector cores together. */
    double instructions(Job job);
}
