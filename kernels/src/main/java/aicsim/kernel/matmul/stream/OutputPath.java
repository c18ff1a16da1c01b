package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Code;
import aicsim.kernel.matmul.work.Job;

/** A way for a finished tile to get from L0C to C. It is planned once for a kernel, and opened on each core. */
interface OutputPath {
    /** An output on one core. */
    interface Sink {
        /** Takes the job's finished tile out of L0C, and tells whoever works on it next. */
        void drain(Code out, Job job);
    }

    Sink open(CoreSetup setup);

    /** About how many instructions it adds to a job, on the cube and vector cores together. */
    double instructions(Job job);
}
