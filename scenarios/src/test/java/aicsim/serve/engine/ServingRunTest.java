package aicsim.serve.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import aicsim.Scenarios;
import aicsim.llm.Batch;
import aicsim.result.ServeResult;
import aicsim.result.ServedRequest;
import aicsim.result.TimeUse;
import aicsim.serve.EngineLimits;
import aicsim.serve.Metric;
import aicsim.serve.Policy.Duty;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** Timelines on paper, in milliseconds. A step has 100 kernels, and takes 10 and 1 more for each token of a prompt. */
class ServingRunTest {
    static final String MODEL =
            "model: {model_type: llama, num_hidden_layers: 4, hidden_size: 512, intermediate_size: 1024,"
                    + " num_attention_heads: 4, vocab_size: 2048, max_position_embeddings: 4096}";

    private static final double MS = 1e9;
    private static final String IN_TURN = "serve.async_scheduling=false";

    /** Beside each other, prefill takes 1.25 times as long and decode twice. */
    private static final class PaperDevice implements Device {
        final List<Long> rows = new ArrayList<>();

        @Override
        public StepTimes.Cost cost(int lane, Batch batch, boolean runs) {
            if (runs) {
                rows.add(batch.tokens());
            }
            return new StepTimes.Cost((double) (10 + batch.prompts().tokens()) * MS, 100, Map.of());
        }

        @Override
        public List<Rivalry.Harm> harm(List<Batch> steps, List<Double> alonePicos) {
            return List.of(
                    new Rivalry.Harm(1.25, Map.of(TimeUse.L2_CONTENTS, 1.0)),
                    new Rivalry.Harm(2, Map.of(TimeUse.HBM, 0.8, TimeUse.LINK, 0.2)));
        }
    }

    private final PaperDevice device = new PaperDevice();

    private ServeResult run(String requests, String... settings) {
        String yaml = "{timing: ideal, serve: {" + MODEL + ", requests: {" + requests + "}}}";
        return new ServingRun(Scenarios.read(yaml, settings).serve().orElseThrow(), 1, device).run();
    }

    private static double[] millis(ServeResult result, Metric metric) {
        return result.requests().stream()
                .mapToDouble(request -> request.micros(metric) / 1e3)
                .toArray();
    }

    private static double spent(ServeResult result, int request, TimeUse use) {
        return result.requests().get(request).spentUs(Metric.E2E).get(use) / 1e3;
    }

    @Test
    void aPromptHoldsUpTheDecodesThatShareItsStep() {
        // Steps end at 30 (the first prompt), 40, 90 (with the second prompt) and 100.
        ServeResult result = run("rows: 0s 20 4; 0.035s 40 2", IN_TURN, "serve.slo.ttft=55ms", "serve.slo.tpot=20ms");
        assertThat(millis(result, Metric.TTFT)).containsExactly(30, 55);
        assertThat(millis(result, Metric.E2E)).containsExactly(100, 65);
        assertThat(millis(result, Metric.TPOT)).containsExactly(new double[] {70 / 3.0, 10}, within(1e-9));
        assertThat(result.latency(Metric.ITL).count()).isEqualTo(4);
        assertThat(result.latency(Metric.ITL).meanMicros()).isEqualTo(1e3 * (10 + 50 + 10 + 10) / 4);
        assertThat(spent(result, 0, TimeUse.OTHERS_PREFILL)).isEqualTo(40);
        assertThat(spent(result, 1, TimeUse.QUEUE)).isEqualTo(5);
        assertThat(spent(result, 1, TimeUse.OWN)).isEqualTo(60);
        assertThat(result.perSecond(result.outputTokens())).isCloseTo(60, within(1e-9));
        assertThat(result.good()).as("a limit is inclusive").isEqualTo(1);
    }

    @Test
    void aHostThatIsAheadMakesAnArrivalMissOneMoreStep() {
        assertThat(millis(run("rows: 0s 20 4; 0.035s 40 2"), Metric.TTFT)).containsExactly(30, 65);
        assertThat(millis(run("rows: 0s 20 2; 0.035s 40 2"), Metric.TTFT))
                .as("unless there is nothing else to run")
                .containsExactly(30, 55);
    }

    @Test
    void aClientsNextRequestIsTooLateForTheStepAfterItsAnswer() {
        // The first client starts alone, until 30. The second's prompt ends at 60, with the first's answer. Its next
        // request waits for the decode that ends at 70.
        ServeResult result = run("count: 3, input_tokens: 20, output_tokens: 2, concurrency: 2", IN_TURN);
        assertThat(millis(result, Metric.TTFT)).containsExactly(30, 60, 40);
        assertThat(result.durationUs()).isEqualTo(110_000);
    }

    @Test
    void launchesOverlapTheDeviceAndAGraphHasNoneButIsPadded() {
        String[] host = {"serve.host_step=1ms", "serve.host_prefill=4ms", "serve.host_kernel=150us", "serve.graph=true"
        };
        ServeResult graph = run("rows: 0s 3 2; 1s 300 2", host);
        assertThat(millis(graph, Metric.TTFT)).containsExactly(5 + 13, 5 + 310);
        assertThat(millis(graph, Metric.TPOT)).containsExactly(11, 11);
        assertThat(device.rows).containsExactly(4L, 1L, 300L, 1L);
        host[3] = "serve.graph=false";
        ServeResult eager = run("rows: 0s 3 2; 1s 300 2", host);
        assertThat(millis(eager, Metric.TTFT)).containsExactly(5 + 15, 5 + 310);
        assertThat(millis(eager, Metric.TPOT)).containsExactly(16, 16);
        assertThat(spent(eager, 0, TimeUse.HOST)).isEqualTo(5 + 2 + 1 + 5);
    }

    @Test
    void theLanesOfASplitChipSlowEachOtherOnlyWhileBothRun() {
        // From 30, two decodes take 20 each, in which the prompt does 32 of its 50.
        ServeResult result = run("rows: 0s 20 3; 0.03s 40 1", "serve.policy=split", IN_TURN);
        assertThat(millis(result, Metric.E2E)).containsExactly(new double[] {70, 58}, within(1e-6));
        assertThat(spent(result, 0, TimeUse.HBM)).isCloseTo(16, within(1e-6));
        assertThat(spent(result, 0, TimeUse.LINK)).isCloseTo(4, within(1e-6));
        assertThat(spent(result, 1, TimeUse.L2_CONTENTS)).isCloseTo(8, within(1e-6));
    }

    @Test
    void aRequestThatCanNeverFitIsNamedAndTheRunGoesOn() {
        for (String load : List.of("", ", concurrency: 1")) {
            ServeResult result = run("rows: 0s 4000 97; 0s 4000 96; 0s 5000 1" + load);
            assertThat(result.rejections()).isEqualTo(Map.of("longer than max_model_len, 4096", List.of(1, 3)));
            assertThat(result.outputTokens()).isEqualTo(96);
        }
    }

    @Test
    void overloadIsARateThatTheQueueNeverCatchesUpWith() {
        // One at a time, a request takes 100.
        String requests = "count: 300, input_tokens: 90, output_tokens: 1, rate: ";
        assertThat(run(requests + "7/s", "serve.max_num_seqs=1").isOverloaded()).isFalse();
        assertThat(run(requests + "13/s", "serve.max_num_seqs=1").isOverloaded())
                .isTrue();
    }

    @Test
    void burstsThatEachFindTheServerIdleAreNoOverload() {
        assertThat(run("rows: " + "0s 10 1; ".repeat(10) + "60s 10 1; ".repeat(10) + "60s 10 1")
                        .isOverloaded())
                .isFalse();
    }

    /** One that was pre-empted as it needed a new block has a single token to compute again, like a decode. */
    @Test
    void aRequestThatResumesFromTheCacheRunsInOneLaneAtATime() {
        EngineLimits limits = new EngineLimits(2, 100, 100, 3, 4, true, true);
        Scheduler scheduler = new Scheduler(limits);
        String yaml = "{serve: {" + MODEL + ", requests: {rows: 0s 4 2; 0s 4 3}}}";
        Scenarios.read(yaml)
                .serve()
                .orElseThrow()
                .requests()
                .open(1)
                .forEachRemaining(request -> scheduler.add(new Ticket(request, 0)));
        scheduler.schedule(Duty.PREFILL).forEach(scheduler::finish);
        // The first takes the last block, so the second is pre-empted. The first then ends.
        scheduler.schedule(Duty.DECODE).forEach(scheduler::finish);

        List<Turn> resumed = scheduler.schedule(Duty.PREFILL);
        assertThat(resumed).extracting(Turn::tokens).containsExactly(1);
        assertThat(scheduler.schedule(Duty.DECODE)).isEmpty();
        resumed.forEach(scheduler::finish);
        assertThat(scheduler.schedule(Duty.DECODE)).extracting(Turn::context).containsExactly(6);
    }

    @Property(seed = "1", tries = 40, shrinking = ShrinkingMode.OFF)
    void underAnyPressureEveryRequestEndsAndItsTimeIsAccountedFor(@ForAll long seed) {
        Random random = new Random(seed);
        ServeResult result = run(
                "count: 40, input_tokens: [1, 100, 700], output_tokens: [1, 30, 400], "
                        + (random.nextBoolean() ? "concurrency: 9" : "rate: " + random.nextInt(1, 30) + "/s"),
                "serve.policy=" + List.of("chunked", "whole_prompts", "split").get(random.nextInt(3)),
                "serve.async_scheduling=" + random.nextBoolean(),
                "serve.graph=false",
                "serve.max_num_batched_tokens=1024",
                "serve.gpu_memory_utilization=1",
                "serve.host_kernel=" + random.nextInt(200) + "us",
                "chip.hbm_size=" + random.nextInt(3356, 3370) + "MiB");
        assertThat(result.completed()).isEqualTo(40);
        assertThat(result.latency(Metric.ITL).count()).isEqualTo(result.outputTokens() - 40);
        assertThat(result.spec().memory().tokens()).as("room for a few").isLessThan(4000);
        double lastUs = 0;
        for (ServedRequest request : result.requests()) {
            assertThat(request.spentUs(Metric.E2E).values()).allMatch(us -> us >= 0);
            lastUs = Math.max(lastUs, request.arrivalUs() + request.micros(Metric.E2E));
        }
        assertThat(lastUs).isCloseTo(result.durationUs(), within(1e-3));
    }
}
