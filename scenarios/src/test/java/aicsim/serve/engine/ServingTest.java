package aicsim.serve.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.Scenarios;
import aicsim.hardware.memory.Channel;
import aicsim.llm.Batch;
import aicsim.result.Result;
import aicsim.result.ServeResult;
import aicsim.result.TimeUse;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import aicsim.serve.Metric;
import aicsim.serve.ServeSpec;
import aicsim.study.RateLimit;
import aicsim.study.StepTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Served models on the simulated chip. */
class ServingTest {
    private static final String QWEN_2_5_14B = "model: {model_type: qwen2, num_hidden_layers: 48, hidden_size: 5120,"
            + " intermediate_size: 13824, num_attention_heads: 40, num_key_value_heads: 8, vocab_size: 152064}";

    private static final String ONE = "count: 1, input_tokens: 512, output_tokens: 2, concurrency: 1";

    private static String yaml(String model, String requests) {
        return "{chip: Ascend910B2, serve: {" + model + ", requests: {" + requests + "}}}";
    }

    private static ServeSpec spec(String model, String... settings) {
        return Scenarios.read(yaml(model, ONE), settings).serve().orElseThrow();
    }

    private static ServeResult served(String requests, String... settings) {
        return Scenarios.run(yaml(ServingRunTest.MODEL, requests), settings)
                .serve()
                .orElseThrow();
    }

    /** The fixed amounts come from the first log, so only the second checks them. */
    @Test
    void theKvCacheIsAsLargeAsVllmLogsIt() {
        assertThat(spec(QWEN_2_5_14B, "serve.gpu_memory_utilization=0.6")
                        .memory()
                        .tokens())
                .isEqualTo(41_856);
        assertThat(spec(
                                QWEN_2_5_14B,
                                "serve.gpu_memory_utilization=0.9",
                                "serve.max_num_seqs=16",
                                "serve.max_num_batched_tokens=32768")
                        .memory()
                        .tokens())
                .isCloseTo(126_080, withinPercentage(1));
    }

    @Test
    void aModelThatDoesNotFitIsRefusedWithBothSizes() {
        assertThatThrownBy(() -> spec(QWEN_2_5_14B, "chip=Ascend910B4"))
                .hasMessageContainingAll("does not fit", "27.51 GiB of weights", "26.64 GiB are available");
    }

    @Test
    void aLoneRequestTakesTheStepsThatAreImported() {
        Result result = Scenarios.run(
                yaml(QWEN_2_5_14B, ONE),
                "serve.tp=4",
                "serve.host_step=0",
                "serve.host_prefill=0",
                "serve.host_kernel=0");
        ServeResult served = result.serve().orElseThrow();
        ScenarioReader reader = new ScenarioReader(Overrides.parse(List.of("chip=Ascend910B2")));
        StepTime prefill = StepTime.simulate(served.spec().rank().with(Batch.uniform(false, 512, 512)), reader);
        StepTime decode = StepTime.simulate(served.spec().rank().with(Batch.uniform(true, 1, 513)), reader);
        assertThat(served.latency(Metric.TTFT).meanMicros()).isCloseTo(prefill.timeUs(), withinPercentage(1));
        assertThat(served.latency(Metric.TPOT).meanMicros()).isCloseTo(decode.timeUs(), withinPercentage(1));
        assertThat((double) result.traffic().bytes(Channel.HBM_READ))
                .as("two steps read a quarter of 14 billion weights")
                .isBetween(2 * 7e9, 2.4 * 7e9);
    }

    @ParameterizedTest
    @ValueSource(strings = {"chunked", "whole_prompts", "split"})
    void sampledLatenciesAreNearTheDetailedOnes(String policy) {
        String requests =
                "count: 80, input_tokens: {distribution: uniform, min: 20, max: 900}, output_tokens: [4, 12], concurrency: 6";
        String[] settings = {"serve.policy=" + policy, "timing=ideal", "fidelity=sampled"};
        ServeResult sampled = served(requests, settings);
        settings[2] = "fidelity=detailed";
        ServeResult detailed = served(requests, settings);
        for (Metric metric : Metric.values()) {
            assertThat(sampled.latency(metric).meanMicros())
                    .as("%s", metric)
                    .isCloseTo(detailed.latency(metric).meanMicros(), withinPercentage(3));
        }
    }

    @Test
    void aLimitOnPrefillSparesTheDecodesOfASplitChip() {
        String requests = "count: 12, input_tokens: 1024, output_tokens: 6, concurrency: 4";
        ServeResult free = served(requests, "serve.policy=split", "timing=ideal", "chip.bw_hbm=100GB/s");
        ServeResult limited = served(
                requests,
                "serve.policy=split",
                "timing=ideal",
                "chip.bw_hbm=100GB/s",
                "serve.prefill.bw_hbm_limit=10GB/s");
        assertThat(free.at(Metric.TPOT, 50).orElseThrow().spentUs(Metric.TPOT).get(TimeUse.HBM))
                .isGreaterThan(0.1 * free.latency(Metric.TPOT).meanMicros());
        assertThat(limited.latency(Metric.TPOT).meanMicros())
                .isLessThan(0.95 * free.latency(Metric.TPOT).meanMicros());
        assertThat(limited.latency(Metric.TTFT).meanMicros())
                .isGreaterThan(2 * free.latency(Metric.TTFT).meanMicros());
    }

    /** The host takes 100 ms for a request and the device next to nothing, so a wait of 10 ms is too long. */
    @Test
    void theHighestRateIsWhereTheChosenShareFindsTheServerIdle() {
        String yaml = yaml(ServingRunTest.MODEL, "count: 20000, input_tokens: 1, output_tokens: 1, rate: 1/s");
        List<String> host = List.of("timing=ideal", "serve.host_step=100ms", "serve.max_num_seqs=1");
        // In an M/D/1 queue, P(wait <= t) = (1 - rate x D) exp(rate x t) for t < D. That is 0.5 at 5.26/s.
        assertThat(RateLimit.find(withSlo(yaml, host, "110ms"), 0.5).perSecond())
                .isCloseTo(5.26, withinPercentage(4));
        assertThat(RateLimit.find(withSlo(yaml, host, "90ms"), 0.5).perSecond()).isZero();
        assertThat(RateLimit.find(withSlo(yaml, host, "3000s"), 0.5).perSecond())
                .isInfinite();
    }

    /** These take 100 s each, so they would no longer meet at 0.0002/s, which spreads them over 115 days. */
    @Test
    void theSearchStaysWithinTheTimeThatARunMayLast() {
        String yaml = yaml(ServingRunTest.MODEL, "count: 2000, input_tokens: 1, output_tokens: 1, rate: 1/s");
        List<String> host = List.of("timing=ideal", "serve.host_step=100s", "serve.graph=true");

        assertThat(RateLimit.find(withSlo(yaml, host, "1s"), 0.5).perSecond()).isZero();
    }

    private static Scenario withSlo(String yaml, List<String> host, String ttft) {
        return Scenarios.read(yaml, host.get(0), host.get(1), host.get(2), "serve.slo.ttft=" + ttft);
    }
}
