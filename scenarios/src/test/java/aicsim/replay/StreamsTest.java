package aicsim.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import aicsim.Scenarios;
import aicsim.core.stats.Latencies;
import aicsim.hardware.memory.Resource;
import aicsim.result.Interference;
import aicsim.result.KernelResult;
import aicsim.result.Measure;
import aicsim.result.Result;
import aicsim.scenario.Scenario;
import aicsim.study.Contention;
import aicsim.study.Interval;
import aicsim.study.Parallel;
import aicsim.study.Replications;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scheduling, with a kernel that takes a known time on one core whatever else runs. */
class StreamsTest {
    /** A load, a copy, an MMAD and a store of one block each, which one slow core takes 1 + 0.4 + 0.1 + 0.5 us for. */
    private static final double SERVICE_US = 2;

    private static final String CHIP = "{base: Ascend950DT, cores: 2, frequency: 10MHz, bw_l2: 2.048GB/s}";

    private static Result run(String streams, String... settings) {
        return Contention.study(read(streams, settings), Probes.NONE);
    }

    private static Scenario read(String streams, String... settings) {
        String kernel = "{m: 16, n: 16, k: 16, base_m: 16, base_n: 16, l2: warm}";
        return Scenarios.read(
                "{chip: " + CHIP + ", timing: ideal, streams: [" + streams.replaceAll("\\bK\\b", kernel) + "]}",
                settings);
    }

    private static void assertEnds(Result result, double... inServiceTimes) {
        for (int i = 0; i < inServiceTimes.length; i++) {
            assertThat(result.streams().get(i).timeUs())
                    .as("stream %d", i)
                    .isCloseTo(inServiceTimes[i] * SERVICE_US, within(1e-6));
        }
    }

    private static Latencies requests(Result result, int stream) {
        return result.streams().get(stream).latency(Measure.REQUEST);
    }

    @Test
    void streamsOnOneCoreTakeTurnsKernelByKernelAndOnTwoDoNot() {
        Result shared = run("{core_ids: 0, kernels: [K, K]}, {core_ids: 0, kernels: [K, K]}");
        assertEnds(shared, 3, 4);
        Interference second = shared.streams().get(1).interference().orElseThrow();
        assertThat(second.slowdown()).isCloseTo(2, within(1e-9));
        assertThat(second.addedUs().get(Resource.CORES)).isCloseTo(2 * SERVICE_US, within(1e-6));
        assertEnds(run("{core_ids: 0, kernels: [K, K]}, {core_ids: 1, kernels: [K, K]}"), 2, 2);
    }

    @Test
    void theHigherPriorityGoesFirstButDoesNotPreempt() {
        assertEnds(
                run("{core_ids: 0, kernels: [K, K]}, {core_ids: 0, priority: 1, start: 1ns, kernels: [K, K]}"), 4, 3);
    }

    @Test
    void aWaitingWideKernelKeepsLaterOnesOffItsCores() {
        String wide = "{batch: 2, m: 16, n: 16, k: 16, base_m: 16, base_n: 16, l2: warm}";
        assertEnds(
                run("{core_ids: 0, kernels: [K]}, {start: 1ns, kernels: [" + wide
                        + "]}, {core_ids: 1, start: 2ns, kernels: [K]}"),
                1,
                2,
                3);
    }

    @Test
    void aStreamBeginsAtItsStartOrAfterItsPredecessorsWhicheverIsLater() {
        String streams =
                "{name: a, core_ids: 0, repeat: 3, kernels: [K]}, {core_ids: 1, after: a, start: %sus, kernels: [K]}";
        assertEnds(run(streams.formatted(SERVICE_US)), 3, 4);
        assertEnds(run(streams.formatted(10 * SERVICE_US)), 3, 11);
    }

    @Test
    void poissonArrivalsAtAFixedTimeKernelGiveTheMd1MeanWait() {
        double load = 0.6;
        Scenario scenario =
                read("{arrivals: {process: poisson, rate: " + load / SERVICE_US + "/us, count: 5000}, kernels: [K]}");
        Replications study = Replications.run(scenario, 10, new Parallel(1), Probes.NONE, () -> Probes.NONE);

        double wait = load * SERVICE_US / (2 * (1 - load));
        Interval latency = study.intervals().get(0).get("mean_us");
        assertThat(SERVICE_US + wait).isBetween(latency.low(), latency.high());
        assertThat(latency.high() - latency.mean()).isLessThan(0.1 * wait);
        assertThat(requests(study.merged(), 0).count()).isEqualTo(50_000);
    }

    @Test
    void anOverloadedStreamSaysSoAndItsLatencyIncludesTheQueue() {
        String stream = "{arrivals: {process: fixed, period: %sus, count: 11}, kernels: [K]}";
        Result overloaded = run(stream.formatted(SERVICE_US / 2));
        assertThat(overloaded.streams().get(0).isOverloaded()).isTrue();
        assertThat(requests(overloaded, 0).maxMicros()).isCloseTo((11 - 5) * SERVICE_US, within(1e-6));
        assertThat(run(stream.formatted(SERVICE_US)).streams().get(0).isOverloaded())
                .isFalse();
    }

    @Test
    void aClosedLoopObeysLittlesLawOnceWarm() {
        Result result =
                run("{arrivals: {process: closed_loop, clients: 4, think: 1us, count: 20}, warmup: 4, kernels: [K]}");
        assertThat(requests(result, 0).count()).isEqualTo(16);
        assertThat(requests(result, 0).meanMicros()).isCloseTo(4 * SERVICE_US - 1, within(1e-6));
    }

    @Test
    void recordedArrivalsComeFromACsvAndAreKeptInTheScenario(@TempDir Path folder) throws IOException {
        Path file =
                Files.writeString(folder.resolve("log.csv"), "\uFEFFid;Arrival (ms)\r\n1;0\r\n2;0\r\n\r\n3;0,25\r\n");
        Result result =
                run("{arrivals: {process: replay, file: '" + file.toString().replace('\\', '/') + "'}, kernels: [K]}");
        assertThat(result.timeUs()).isCloseTo(250 + SERVICE_US, within(1e-6));
        assertThat(requests(result, 0).maxMicros()).isCloseTo(2 * SERVICE_US, within(1e-6));
        assertThat(result.scenario().toPlain().toString())
                .contains("times_us=0 0 250")
                .doesNotContain("log.csv");
    }

    @Test
    void aRowOfTotalsIsNoArrival(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("log.csv"), "id,time_us\n1,10\n2,20\nTotal,30\n");
        String stream =
                "{arrivals: {process: replay, file: '" + file.toString().replace('\\', '/') + "'}, kernels: [K]}";
        assertThatThrownBy(() -> run(stream)).hasMessageContaining("log.csv:4: 'Total' looks like a summary");
    }

    @Test
    void addingAStreamDoesNotChangeAnothersDrawsButTheSeedDoes() {
        String drawn = "{name: %s, core_ids: %d, arrivals: {process: poisson, rate: 50000/s, count: 50},"
                + " kernels: [{m: 16, n: 16, k: {distribution: uniform, min: 1, max: 99}, base_m: 16, base_n: 16, l2: warm}]}";
        Result alone = run(drawn.formatted("x", 0));
        Result joined = run(drawn.formatted("y", 1) + ", " + drawn.formatted("x", 0));
        assertThat(requests(joined, 1).histogram())
                .isEqualTo(requests(alone, 0).histogram())
                .isNotEqualTo(requests(joined, 0).histogram());
        assertThat(run(drawn.formatted("x", 0), "seed=2").timeUs()).isNotEqualTo(alone.timeUs());
        assertThat(run(drawn.formatted("e\u0301", 0)).timeUs())
                .isEqualTo(run(drawn.formatted("\u00e9", 0)).timeUs());
    }

    @Test
    void kernelsThatNameOneSizeAgreeOnItAndWeightsAreHonoured() {
        String kernel = "{m: tokens, n: 16, k: 16, base_m: 16, base_n: 16}";
        List<KernelResult> kernels =
                run("{repeat: 1000, sizes: {tokens: {distribution: choice, values: [1, 11], weights: [9, 1]}},"
                                + " kernels: [" + kernel + ", " + kernel + "]}")
                        .streams()
                        .get(0)
                        .kernels();
        assertThat(kernels.get(0).macs()).isEqualTo(kernels.get(1).macs());
        // The mean of m is 2, with a standard error of 3 / sqrt(1000).
        assertThat(kernels.get(0).macs() / 256).isCloseTo(2, within(0.3));
    }
}
