package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Code;
import aicsim.kernel.matmul.work.Job;

/** A way for operands to get from global memory to L0. It is planned once for a kernel, and opened on each core. */
interface InputPath {
    /** An input on one core. For each L0 step the main loop calls {@code fill}, {@code await} and {@code copy}. */
    interface Feed {
        void begin(Job job);

        /** Has L1 filled for the step that starts at {@code k}, unless it is. */
        void fill(Code out, int k);

        /** Makes MTE1 wait for what {@link #fill} just asked for. */
        void await(Code out);

        /** Copies the step that ends at {@code end} to L0, and frees what is used up in L1. */
        void copy(Code out, int end);
    }

    Feed open(CoreSetup setup);

    /** About how many instructions it adds to a job, on the cube and vector cores together. */
    double instructions(Job job);
}
