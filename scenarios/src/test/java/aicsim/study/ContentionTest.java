package aicsim.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import aicsim.Scenarios;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.Resource;
import aicsim.replay.Probes;
import aicsim.replay.Replay;
import aicsim.result.Interference;
import aicsim.result.Measure;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import aicsim.result.Timeline;
import aicsim.result.Window;
import aicsim.scenario.Scenario;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ContentionTest {
    private static final String DECODE = "m: 16, n: 4608, k: 4096, base_m: 16, base_n: 256";

    private static Result run(String streams, String... settings) {
        return Scenarios.run("{chip: Ascend950DT, timing: ideal, streams: [" + streams + "]}", settings);
    }

    private static void assertMainCause(StreamResult stream, Resource cause) {
        Interference interference = stream.interference().orElseThrow();
        double added = stream.latency(Measure.REQUEST).meanMicros()
                - interference.aloneLatency().meanMicros();
        assertThat(interference.slowdown()).isGreaterThan(1.1);
        assertThat(interference.addedUs().values().stream()
                        .mapToDouble(us -> us)
                        .sum())
                .isCloseTo(added, within(1e-9));
        assertThat(interference.addedUs().get(cause)).isGreaterThan(0.8 * added);
    }

    @Test
    void aloneIsTheStreamInAScenarioOfItsOwn() {
        String left = "{core_ids: 0-17, kernels: [{" + DECODE + "}]}";
        StreamResult shared = run(left + ", {core_ids: 18-35, kernels: [{" + DECODE + "}]}")
                .streams()
                .get(0);
        assertThat(shared.interference().orElseThrow().aloneUs())
                .isEqualTo(run(left).timeUs());
        assertMainCause(shared, Resource.HBM);
    }

    @Test
    void aVectorKernelRunsBesideACubeKernelAndTakesItsReadSlice() {
        Result result = run("{kernels: [{" + DECODE
                + ", l2: warm}]}, {kernels: [{op: vector, fn: add, m: 4096, n: 4096, l2: warm}]}");
        assertThat(result.streams().get(1).kernels().get(0).coreWaitUs()).isZero();
        assertMainCause(result.streams().get(0), Resource.L2_READ);
    }

    @Test
    void storesOfTwoStreamsMeetOnAPooledWritePort() {
        String stores = "kernels: [{m: 4096, n: 4096, k: 16, base_m: 128, base_n: 256, l2: warm}]";
        Result result =
                run("{core_ids: 0-17, " + stores + "}, {core_ids: 18-35, " + stores + "}", "chip.l2_sharing=pooled");
        assertMainCause(result.streams().get(0), Resource.L2_WRITE);
    }

    @Test
    void aNamedTensorStaysInL2UntilAnotherStreamEvictsIt() {
        String reuser = "{arrivals: {process: fixed, period: 500us, count: 2}, warmup: 1, kernels: [{" + DECODE
                + ", tensor_a: x, tensor_b: w}]}";
        String streamer = ", {start: 100us, kernels: [{m: 16, n: 32768, k: 4096, base_m: 16, base_n: 256}]}";
        assertThat(run(reuser).firstKernel().bytes(Channel.HBM_READ)).isZero();
        Result evicted = run(reuser + streamer, "chip.bw_hbm=1TB/s");
        assertThat(evicted.firstKernel().bytes(Channel.HBM_READ)).isEqualTo((16 + 4608) * 4096 * 2);
        assertMainCause(evicted.streams().get(0), Resource.L2_CONTENTS);
    }

    @Test
    void aKernelHitsOnWhatTheLastOneWroteInOtherTiles() {
        Result result = run("{kernels: [{m: 512, n: 1024, k: 64, base_m: 256, base_n: 128, tensor_c: h},"
                + " {m: 512, n: 256, k: 1024, base_m: 64, base_n: 256, tensor_a: h}]}");
        assertThat(result.streams().get(0).kernels().get(1).bytes(Channel.HBM_READ))
                .isEqualTo(256 * 1024 * 2);
    }

    @Test
    void aTensorIsTheSameHoweverItsAccentsAreEncoded() {
        Result result = run("{kernels: [{m: 64, n: 128, k: 64, tensor_c: cach\u00e9},"
                + " {m: 64, n: 256, k: 128, tensor_a: cache\u0301}]}");
        assertThat(result.streams().get(0).kernels().get(1).bytes(Channel.HBM_READ))
                .isEqualTo(256 * 128 * 2);
    }

    @Test
    void withUnlimitedBandwidthStreamsOnTheirOwnCoresAddNothingToEachOther() {
        Result result = run(
                "{core_ids: 0-17, kernels: [{" + DECODE + "}]}, {core_ids: 18-35, kernels: [{" + DECODE + "}]}",
                "chip.bw_hbm=1e18",
                "chip.bw_l2=1e18");

        assertThat(result.streams()).allSatisfy(stream -> assertThat(
                        stream.interference().orElseThrow().slowdown())
                .isCloseTo(1, within(1e-4)));
    }

    @Test
    void halvingHbmDoublesAMemoryBoundRun() {
        String streams = "{kernels: [{" + DECODE + "}]}, {kernels: [{op: copy, to: l2, bytes: 32MiB}]}";

        assertThat(run(streams, "chip.bw_hbm=0.5TB/s").timeUs()
                        / run(streams, "chip.bw_hbm=1TB/s").timeUs())
                .isCloseTo(2, within(0.04));
    }

    @Test
    void anL2ThatHoldsEverythingLeavesOnlyTheFirstReadOfSharedWeights() {
        String reader = "repeat: 3, kernels: [{" + DECODE + ", tensor_a: x, tensor_b: w}]";
        String streams = "{core_ids: 0-17, " + reader + "}, {core_ids: 18-35, " + reader + "}";
        long inputs = (16 + 4608) * 4096 * 2;

        assertThat(run(streams).traffic().bytes(Channel.HBM_READ)).isEqualTo(inputs);
        assertThat(run(streams, "chip.l2_size=8MiB").traffic().bytes(Channel.HBM_READ))
                .isGreaterThan(2 * inputs);
    }

    @Test
    void aPrefetchWithAllTheTimeItNeedsStopsHelpingOnceL2IsFull() {
        String streams = "{name: prefetch, kernels: [{op: copy, to: l2, m: 4096, n: 4608, tensor_a: w}]},"
                + " {after: prefetch, kernels: [{" + DECODE + ", tensor_b: w}]}";
        IntToDoubleFunction missedMib = mib -> run(streams, "chip.l2_size=18MiB", "first_bytes=" + mib + "MiB")
                        .streams()
                        .get(1)
                        .kernels()
                        .get(0)
                        .bytes(Channel.HBM_READ)
                / (1 << 20);

        assertThat(missedMib.applyAsDouble(9)).isCloseTo(36 - 9, within(1.0));
        assertThat(missedMib.applyAsDouble(36)).isGreaterThanOrEqualTo(36 - 18);
    }

    @Property(seed = "1", tries = 15)
    void coresAndDmaTogetherNeverExceedHbm(
            @ForAll @IntRange(min = 1, max = 35) int split, @ForAll @IntRange(min = 100, max = 8000) int rate) {
        Scenario scenario = Scenarios.read("{chip: {base: Ascend950DT, bw_hbm: 1TB/s}, timing: ideal, streams: ["
                + "{core_ids: 0-" + (split - 1) + ", kernels: [{" + DECODE + "}]},"
                + " {core_ids: " + split + "-35, kernels: [{op: vector, fn: gelu, m: 2048, n: 2048, bypass: c}]},"
                + " {kernels: [{op: copy, bytes: 16MiB, bypass: a c, rate: " + rate + "GB/s}]},"
                + " {kernels: [{op: all_gather, bytes: 16MiB, ranks: 4, link_bw: " + rate + "GB/s}]}]}");
        Result result = Replay.run(scenario, Probes.NONE.with(Window.wholeRun(64)));
        Timeline timeline = result.timelines().get(0);

        assertThat(IntStream.range(0, timeline.bins())
                        .mapToDouble(bin -> timeline.bytesPerSecond(Channel.HBM_READ, bin)
                                + timeline.bytesPerSecond(Channel.HBM_WRITE, bin))
                        .max()
                        .orElseThrow())
                .isBetween(0.9e12, 1.001e12);
    }

    @Property(seed = "1", tries = 20)
    void staggeredStartsCannotBeatBytesOverCapacity(@ForAll @IntRange(min = 0, max = 12_000) int nanos) {
        Result result = run("{core_ids: 0-17, kernels: [{" + DECODE + "}]}, {core_ids: 18-35, start: " + nanos
                + "ns, kernels: [{" + DECODE + "}]}");
        assertThat(result.timeUs()).isGreaterThan(2 * (16 + 4608) * 4096 * 2 / 4e6);
    }
}
