package aicsim.bench;

import aicsim.replay.Replay;
import aicsim.result.Result;
import aicsim.scenario.Scenario;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Whole replays with all their statistics. The {@code instructions} row, in ops/us, is millions per second. */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"-XX:+UseSerialGC", "-Xmx256m"})
public class ReplayBenchmark {
    @Param({
        "cube-4096",
        "cube-8192",
        "cube-16384",
        "decode",
        "two-streams",
        "full-load",
        "stream-k",
        "stream-k-last-round",
        "split-k",
        "iter-batch",
        "merge-batch",
        "grouped",
        "mxfp4",
        "weight-only",
        "epilogue",
        "attention",
        "flash-program",
        "flash-built-in",
        "vector",
        "decode-layer",
        "sampled-study"
    })
    public String workload;

    private Scenario scenario;

    /** What JMH reports beside replays per unit of time. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.OPERATIONS)
    public static class Simulated {
        public long instructions;

        @Setup(Level.Iteration)
        public void reset() {
            instructions = 0;
        }
    }

    @Setup
    public void read() {
        scenario = Workloads.named(workload);
    }

    @Benchmark
    public Result replay(Simulated simulated) {
        Result result = Replay.run(scenario);
        simulated.instructions += result.instructions();
        return result;
    }
}
