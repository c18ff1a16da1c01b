package aicsim.replay;

import it.unimi.dsi.fastutil.ints.IntList;

/**
 * A kernel to be executed once, and where. The rest of what its time depends on, the contents of L2 and the kernels
 * beside it, is the {@link Executor}'s.
 *
 * @param stream the number of the stream that it runs in, from 0; a stream has one step under way at a time
 * @param kernel its position among the stream's kernels, from 0
 * @param name the kernel's name in traces
 * @param coreIds the AI Cores that it may use; it takes the first, as many as the kernel needs
 * @param priority the higher gets its cores first
 */
record Step(int stream, int kernel, String name, Plan plan, IntList coreIds, int priority) implements Workload.Next {}
