package aicsim.bench;

import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The hold model on a bare heap of times: the least that an event can cost, and so a yardstick for the machine. */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(value = 1, jvmArgsAppend = "-XX:+UseSerialGC")
public class BareHeapBenchmark {
    private static final int PENDING = 200;

    private final LongHeapPriorityQueue heap = new LongHeapPriorityQueue();
    private final SplittableRandom random = new SplittableRandom(1);

    @Setup
    public void fill() {
        for (int i = 0; i < PENDING; i++) {
            heap.enqueue(delay());
        }
    }

    @Benchmark
    public long hold() {
        long now = heap.dequeueLong();
        heap.enqueue(now + delay());
        return now;
    }

    private int delay() {
        return random.nextInt(1 << 20);
    }
}
