package aicsim.replay;

import aicsim.scenario.CoreSet;

/**
 * A kernel to be executed once, and where. The rest of what its time depends on, the contents of L2 and the kernels
 * beside it, is the {@link Executor}'s.
 *
 * @param stream the number of the stream that it runs in, from 0; a stream has one step under way at a time
 * @param kernel its position among the stream's kernels, from 0
 * @param name the kernel's name in traces
 * @param cores the AI Cores that it may use
 * @param priority the higher gets its cores first
 */
record Step(int stream, int kernel, String name, Plan plan, CoreSet cores, int priority) implements Workload.Next {}
