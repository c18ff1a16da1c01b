package aicsim.bench;

import static java.util.Objects.requireNonNull;

import aicsim.replay.Replay;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Fails when the simulator has become markedly slower or allocates markedly more. Machines differ, so speed is a ratio
 * to {@link BareHeapBenchmark} in the same run.
 *
 * <p>A ratio does not cancel a shared host's other load, which slows the engine twice as much as the heap. But that
 * load only ever slows, and pauses many times a minute. So each speed is the best of many iterations that are short
 * enough to fit in a pause.
 */
public final class Guard {
    /** Set outside the range over which docs/performance.md finds unchanged code to vary. */
    private record Budget(String workload, double leastRatio, double mostBytesPerInstruction, int iterations) {}

    private static final int ITERATIONS = 150;

    /** For a workload whose replay takes a good part of a second. */
    private static final int FEW_ITERATIONS = 15;

    private static final List<Budget> BUDGETS = List.of(
            new Budget("cube-8192", 0.35, 80, ITERATIONS),
            new Budget("decode", 0.35, 100, ITERATIONS),
            new Budget("decode-layer", 0.15, 140, ITERATIONS),
            new Budget("sampled-study", 12, 2, FEW_ITERATIONS));

    /** An iteration lasts at least this long, and to the end of a replay. */
    private static final TimeValue ITERATION_TIME = TimeValue.milliseconds(10);

    private static final int FORKS = 2;

    private Guard() {}

    public static void main(String[] args) throws RunnerException {
        double baseline = best(run(options(BareHeapBenchmark.class)), IterationResult::getPrimaryResult);
        System.out.printf(Locale.ROOT, "bare heap: %.1f M events/s%n", baseline);
        boolean holds = true;
        for (Budget budget : BUDGETS) {
            holds &= check(budget, baseline);
        }
        System.exit(holds ? 0 : 1);
    }

    private static boolean check(Budget budget, double baseline) throws RunnerException {
        RunResult run = run(options(ReplayBenchmark.class)
                .param("workload", budget.workload())
                .measurementIterations(budget.iterations())
                .addProfiler(GCProfiler.class));
        double speed = best(
                run, iteration -> requireNonNull(iteration.getSecondaryResults().get("instructions")));
        double bytesPerReplay = requireNonNull(run.getSecondaryResults().get("gc.alloc.rate.norm"))
                .getScore();
        double bytes = bytesPerReplay
                / (double) Replay.run(Workloads.named(budget.workload())).instructions();
        boolean holds = speed / baseline >= budget.leastRatio() && bytes <= budget.mostBytesPerInstruction();
        System.out.printf(
                Locale.ROOT,
                "%s %s: %.1f M instructions/s, %.2f of the bare heap (least %.2f); %.1f B per instruction (most %.1f)%n",
                holds ? "ok  " : "FAIL",
                budget.workload(),
                speed,
                speed / baseline,
                budget.leastRatio(),
                bytes,
                budget.mostBytesPerInstruction());
        return holds;
    }

    private static ChainedOptionsBuilder options(Class<?> benchmark) {
        return new OptionsBuilder()
                .include(benchmark.getName())
                .forks(FORKS)
                .measurementIterations(ITERATIONS)
                .measurementTime(ITERATION_TIME)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
    }

    private static RunResult run(ChainedOptionsBuilder options) throws RunnerException {
        return new Runner(options.build()).runSingle();
    }

    private static double best(RunResult run, Function<IterationResult, org.openjdk.jmh.results.Result<?>> figure) {
        return run.getAggregatedResult().getIterationResults().stream()
                .mapToDouble(iteration -> figure.apply(iteration).getScore())
                .max()
                .orElseThrow();
    }
}
