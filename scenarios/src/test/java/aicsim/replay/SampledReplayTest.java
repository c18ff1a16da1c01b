package aicsim.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.Scenarios;
import aicsim.core.stats.Latencies;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Channel;
import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.result.KernelResult;
import aicsim.result.Measure;
import aicsim.result.PipeTimes;
import aicsim.result.Result;
import aicsim.result.Timeline;
import aicsim.result.Window;
import aicsim.scenario.Overrides;
import aicsim.scenario.ScenarioReader;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are those of the detailed replay, or are worked out here. */
class SampledReplayTest {
    private static final String SAMPLED = "fidelity=sampled";
    private static final String CHIP = "chip: {base: Ascend950PR, l2_size: 4MiB, bw_hbm: 200GB/s}\n";
    private static final String PAIR = CHIP + """
            streams:
              - core_ids: 0-1
                arrivals: {process: poisson, rate: 20000/s, count: 1500}
                kernels: [{m: [16, 64], n: 512, k: 1024}, {op: vector, fn: add, m: 64, n: 1024}]
              - core_ids: 2-3
                arrivals: {process: poisson, rate: 8000/s, count: 600}
                kernels: [{m: 16, n: 2048, k: 1024}]
            """;
    private static final Result DETAILED_PAIR = Scenarios.run(PAIR);
    private static final Result SAMPLED_PAIR = Scenarios.run(PAIR, SAMPLED);

    private static double meanUs(Result result, int stream) {
        return result.streams().get(stream).latency(Measure.REQUEST).meanMicros();
    }

    @Test
    void latenciesAreThoseOfTheDetailedRun() {
        assertThat(SAMPLED_PAIR.simulatedShare()).isLessThan(0.5);
        for (int stream = 0; stream < 2; stream++) {
            Latencies detailed = DETAILED_PAIR.streams().get(stream).latency(Measure.REQUEST);
            Latencies sampled = SAMPLED_PAIR.streams().get(stream).latency(Measure.REQUEST);

            assertThat(sampled.count()).isEqualTo(detailed.count());
            assertThat(sampled.meanMicros()).isCloseTo(detailed.meanMicros(), withinPercentage(2));
            assertThat(sampled.percentileMicros(99)).isCloseTo(detailed.percentileMicros(99), withinPercentage(5));
        }
    }

    @Test
    void everyKernelHasTheSameDrawsAndAccountsThatAddUp() {
        for (int i = 0; i < 3; i++) {
            KernelResult detailed = DETAILED_PAIR.kernels().get(i);
            KernelResult sampled = SAMPLED_PAIR.kernels().get(i);
            PipeTimes loads = sampled.pipe(PipeKind.MTE2);

            assertThat(sampled.cubeFlops()).isEqualTo(detailed.cubeFlops());
            assertThat(sampled.macs()).isEqualTo(detailed.macs());
            assertThat(sampled.bytes(Channel.HBM_READ))
                    .isCloseTo(detailed.bytes(Channel.HBM_READ), withinPercentage(3));
            assertThat(loads.busyUs()).isCloseTo(detailed.pipe(PipeKind.MTE2).busyUs(), withinPercentage(3));
            assertThat(loads.busyUs() + loads.totalWaitUs() + loads.idleUs()).isCloseTo(sampled.timeUs(), within(1e-6));
        }
    }

    @Test
    void watchingChangesNothing() {
        Result watched = Replay.run(Scenarios.read(PAIR, SAMPLED), Probes.NONE.with(Window.wholeRun(4096)));
        Timeline timeline = watched.timelines().get(0);
        double bytes = 0;
        for (int bin = 0; bin < timeline.bins(); bin++) {
            long picos = timeline.edgePicos(bin + 1) - timeline.edgePicos(bin);
            bytes += timeline.bytesPerSecond(Channel.HBM_READ, bin) * (double) picos / 1e12;
        }

        assertThat(meanUs(watched, 0)).isEqualTo(meanUs(SAMPLED_PAIR, 0));
        assertThat(bytes).isCloseTo((double) watched.traffic().bytes(Channel.HBM_READ), withinPercentage(1));
    }

    @Test
    void aQueueOfEqualRequestsIsExact() {
        String scenario = CHIP
                + "streams: [{core_ids: 0-1, repeat: 5000, kernels: [{m: 16, n: 512, k: 1024, bypass: [a, b, c]}]}]";
        Result sampled = Scenarios.run(scenario, SAMPLED);

        assertThat(sampled.timeUs())
                .isCloseTo(5000 * Scenarios.run(scenario, "repeat=1").timeUs(), withinPercentage(0.001));
        assertThat(sampled.simulatedShare()).isLessThan(0.03);
    }

    @Test
    void aNeighbourThatComesAndGoesIsNoticed() {
        String scenario = CHIP + """
                streams:
                  - {core_ids: 0-1, repeat: 3000, kernels: [{m: 16, n: 1024, k: 1024}]}
                  - {core_ids: 2-5, start: 10ms, repeat: 600, kernels: [{m: 16, n: 2048, k: 1024}]}
                """;
        Result detailed = Scenarios.run(scenario);
        Result sampled = Scenarios.run(scenario, SAMPLED);

        assertThat(meanUs(sampled, 0)).isCloseTo(meanUs(detailed, 0), withinPercentage(2));
        assertThat(meanUs(sampled, 1)).isCloseTo(meanUs(detailed, 1), withinPercentage(2));
        assertThat(sampled.simulatedShare()).isLessThan(0.3);
    }

    @Test
    void aClosedLoopIsSampledThoughItIsNeverIdle() {
        String scenario = CHIP + """
                streams:
                  - core_ids: 0-1
                    arrivals: {process: closed_loop, clients: 4, think: 5us, count: 2000}
                    kernels: [{m: [16, 64], n: 512, k: 1024}]
                  - {core_ids: 2-3, repeat: 600, kernels: [{m: 16, n: 2048, k: 1024}]}
                """;
        Result sampled = Scenarios.run(scenario, SAMPLED);

        assertThat(sampled.simulatedShare()).isLessThan(0.5);
        assertThat(meanUs(sampled, 0)).isCloseTo(meanUs(Scenarios.run(scenario), 0), withinPercentage(2));
    }

    @Test
    void aBusyStreamThatHasEndedDelaysNoGap() {
        String scenario = CHIP + """
                streams:
                  - name: busy
                    core_ids: 0-1
                    arrivals: {process: fixed, period: 7.38us, count: 40}
                    kernels: [{m: 16, n: 512, k: 1024}]
                  - {after: busy, core_ids: 0-1, repeat: 600, kernels: [{m: [16, 64], n: 512, k: 1024}]}
                  - {after: busy, core_ids: 2-3, repeat: 300, kernels: [{m: 16, n: 2048, k: 1024}]}
                """;

        assertThat(Scenarios.run(scenario, SAMPLED).simulatedShare()).isLessThan(0.5);
    }

    @Test
    void aBriefStreamThatHasEndedIsNotBlamed() {
        String scenario = CHIP + """
                streams:
                  - {name: first, core_ids: 0-1, repeat: 3, kernels: [{m: 64, n: 256, k: 256}]}
                  - {after: first, core_ids: 0-1, repeat: 200, kernels: [{m: 64, n: 256, k: 256, bypass: none}]}
                """;
        Result sampled = Scenarios.run(scenario, "chip.l2_size=1GiB", SAMPLED);

        assertThat(sampled.sampling().orElseThrow().reason()).contains("L2 was still filling");
    }

    @ParameterizedTest
    @CsvSource({"repeat=20, at least 48", "chip.l2_size=1GiB, L2 was still filling"})
    void whatCannotBeSampledIsSimulatedAndSaysWhy(String setting, String reason) {
        String scenario =
                CHIP + "streams: [{core_ids: 0-1, repeat: 200, kernels: [{m: 64, n: 256, k: 256, bypass: none}]}]";
        Result sampled = Scenarios.run(scenario, setting, SAMPLED);

        assertThat(sampled.timeUs()).isEqualTo(Scenarios.run(scenario, setting).timeUs());
        assertThat(sampled.simulatedShare()).isEqualTo(1);
        assertThat(sampled.sampling().orElseThrow().checkError()).isEmpty();
        assertThat(sampled.sampling().orElseThrow().reason()).contains(reason);
    }

    @Test
    void theLimitCountsWhatIsSimulated() {
        Fields pair = Documents.yaml("pair", PAIR).asFields();
        Overrides sampled = Overrides.parse(List.of(SAMPLED));
        double all = (double) DETAILED_PAIR.instructions();

        assertThatThrownBy(() -> new ScenarioReader(Overrides.NONE, all).read(pair, Path.of("")))
                .hasMessageContaining("fidelity: sampled");
        assertThat(Replay.run(new ScenarioReader(sampled, all).read(pair, Path.of("")))
                        .timeUs())
                .isEqualTo(SAMPLED_PAIR.timeUs());
        assertThatThrownBy(() -> Replay.run(new ScenarioReader(sampled, 40_000).read(pair, Path.of(""))))
                .hasMessageContaining("even sampled");
    }
}
