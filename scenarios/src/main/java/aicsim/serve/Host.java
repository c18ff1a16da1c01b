package aicsim.serve;

import aicsim.core.Picos;
import aicsim.hardware.Ints;
import aicsim.hardware.chip.Timing;
import aicsim.input.Fields;
import aicsim.llm.Batch;
import java.util.stream.IntStream;

/**
 * What the host adds to a step.
 *
 * @param stepPicos before the device begins
 * @param prefillPicos so much more if the step has prompts
 * @param kernelPicos for each kernel that it launches, while the device works on those before
 * @param largestGraph steps of up to so many tokens replay a graph; 0 if none does
 * @param isAhead it schedules a step as soon as the one before has begun
 */
public record Host(long stepPicos, long prefillPicos, long kernelPicos, int largestGraph, boolean isAhead) {
    /** These three are fitted to the latencies of one request at a time, with and without graphs; see the manual. */
    private static final long FITTED_STEP_PICOS = 1000 * Picos.PER_MICRO;

    private static final long FITTED_PREFILL_PICOS = 19_000 * Picos.PER_MICRO;
    private static final long FITTED_KERNEL_PICOS = 66 * Picos.PER_MICRO;

    /** As vllm-ascend captures them: 1, 2, 4, multiples of 8 up to 256, and of 16 up to this. */
    private static final int LARGEST_CAPTURE = 512;

    static Host read(Fields keys, Timing timing) {
        long fitted = timing == Timing.IDEAL ? 0 : 1;
        int most = Math.min(LARGEST_CAPTURE, keys.read(ServeKeys.MAX_NUM_SEQS));
        int largest =
                IntStream.rangeClosed(1, most).filter(Host::isCaptured).max().orElseThrow();
        return new Host(
                keys.get(ServeKeys.HOST_STEP).orElse(fitted * FITTED_STEP_PICOS),
                keys.get(ServeKeys.HOST_PREFILL).orElse(fitted * FITTED_PREFILL_PICOS),
                keys.get(ServeKeys.HOST_KERNEL).orElse(fitted * FITTED_KERNEL_PICOS),
                keys.read(ServeKeys.GRAPH) ? largest : 0,
                keys.read(ServeKeys.ASYNC_SCHEDULING));
    }

    public long picosBefore(Batch step) {
        return stepPicos + (step.prompts().count() > 0 ? prefillPicos : 0);
    }

    public boolean replays(long tokens) {
        return tokens <= largestGraph;
    }

    /** The rows that the device computes in a step of so many tokens. */
    public int padded(int tokens) {
        return replays(tokens) ? captured(tokens) : tokens;
    }

    int graphs() {
        return (int)
                IntStream.rangeClosed(1, largestGraph).filter(Host::isCaptured).count();
    }

    private static boolean isCaptured(int tokens) {
        return captured(tokens) == tokens;
    }

    private static int captured(int tokens) {
        int multiple = tokens <= 2 ? 1 : tokens <= 4 ? 4 : tokens <= 256 ? 8 : 16;
        return Ints.ceilDiv(tokens, multiple) * multiple;
    }
}
