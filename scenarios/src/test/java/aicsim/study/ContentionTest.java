package aicsim.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import aicsim.Scenarios;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.Resource;
import aicsim.result.Interference;
import aicsim.result.Measure;
import aicsim.result.Result;
import aicsim.result.StreamResult;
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

    @Property(seed = "1", tries = 20)
    void staggeredStartsCannotBeatBytesOverCapacity(@ForAll @IntRange(min = 0, max = 12_000) int nanos) {
        Result result = run("{core_ids: 0-17, kernels: [{" + DECODE + "}]}, {core_ids: 18-35, start: " + nanos
                + "ns, kernels: [{" + DECODE + "}]}");
        assertThat(result.timeUs()).isGreaterThan(2 * (16 + 4608) * 4096 * 2 / 4e6);
    }
}
