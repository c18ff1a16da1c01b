package aicsim.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import aicsim.Scenarios;
import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Simulator;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.Traffic;
import aicsim.replay.StepOutcome.PerPipe;
import aicsim.replay.StepOutcome.PipeUsage;
import aicsim.result.KernelResult;
import aicsim.result.Measure;
import aicsim.result.StreamResult;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A real stream on an executor that simulates nothing. */
class StreamWorkloadTest {
    private static final long US = 1_000_000;
    private static final int PIPES = PipeKind.ALL.size();

    /** Each step waits 1 us for its cores and runs for 2, with a tile of 0.5 us and two units whose pipes work for 1. */
    private static final class FixedTimeExecutor implements Executor {
        private static final StepOutcome OUTCOME = new StepOutcome(
                US,
                0,
                2 * US,
                7,
                7,
                0,
                new StepOutcome.Accounts(
                        2 * US,
                        Collections.nCopies(PIPES, new PipeUsage(2, 2 * US, new PerPipe(pipe -> 0), 2 * US)),
                        List.of()),
                new Traffic(PIPES).snapshot(),
                StepPath.NONE);

        final Simulator simulator = new Simulator();
        final List<Step> steps = new ArrayList<>();
        final List<Long> takenAtUs = new ArrayList<>();

        @Override
        public void execute(Step step, LatencyRecorder latencies, Consumer<StepOutcome> onEnd) {
            steps.add(step);
            takenAtUs.add(simulator.now() / US);
            latencies.record(Measure.TILE, US / 2);
            simulator.schedule(new Event(Phase.ADVANCE, 0, () -> onEnd.accept(OUTCOME)), simulator.now() + 3 * US);
        }

        @Override
        public double carried(int stream, Channel channel) {
            return 0;
        }
    }

    private final FixedTimeExecutor executor = new FixedTimeExecutor();
    private final List<Long> doneAtUs = new ArrayList<>();

    private StreamWorkload run(String keys) {
        String kernels = "[{name: up, m: 16, n: 16, k: 16}, {name: down, m: 16, n: 16, k: 32}]";
        StreamWorkload stream =
                new StreamWorkload(Scenarios.read("{streams: [{" + keys + ", kernels: " + kernels + "}]}"), 0);
        Simulator simulator = executor.simulator;
        new WorkloadDriver(simulator, List.of(), stream, executor, () -> doneAtUs.add(simulator.now() / US)).begin();
        simulator.run();
        return stream;
    }

    @Test
    void eachKernelIsAStepOnTheStreamsCoresWithItsPriority() {
        run("core_ids: 2-3, priority: 5");

        assertThat(executor.steps)
                .extracting(
                        Step::name,
                        step -> step.plan().cubeFlops(),
                        step -> step.cores().ids(),
                        Step::priority)
                .containsExactly(
                        tuple("up", 2.0 * 16 * 16 * 16, IntList.of(2, 3), 5),
                        tuple("down", 2.0 * 16 * 16 * 32, IntList.of(2, 3), 5));
    }

    @Test
    void aRequestIsTakenUpWhenItHasArrivedAndTheLastHasEnded() {
        StreamResult result = run("start: 10us, arrivals: {process: replay, times_us: 0 4 20}")
                .result();

        assertThat(executor.takenAtUs).containsExactly(10L, 13L, 16L, 19L, 30L, 33L);
        assertThat(doneAtUs).containsExactly(36L);
        assertThat(result.timeUs()).isEqualTo(36);
        assertThat(result.queueUs()).isCloseTo((0 + 2 + 0) / 3.0, within(1e-9));
        assertThat(result.latency(Measure.REQUEST).meanMicros()).isCloseTo((6 + 8 + 6) / 3.0, within(1e-9));
    }

    @Test
    void theStatisticsComeFromTheOutcomesAfterWarmUp() {
        StreamWorkload stream = run("repeat: 5, warmup: 2");

        KernelResult kernel = stream.result().kernels().get(1);
        assertThat(kernel.executions()).isEqualTo(3);
        assertThat(kernel.coreWaitUs()).isEqualTo(1);
        assertThat(kernel.timeUs()).isEqualTo(2);
        assertThat(kernel.pipe(PipeKind.CUBE).busyUs()).isEqualTo(1);
        assertThat(stream.result().latency(Measure.TILE).count()).isEqualTo(3 * 2);
        assertThat(stream.result().latency(Measure.TILE).meanMicros()).isEqualTo(0.5);
        assertThat(stream.instructions()).as("warm-up included").isEqualTo(5 * 2 * 7);
    }
}
