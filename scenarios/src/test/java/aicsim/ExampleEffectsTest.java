package aicsim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.Resource;
import aicsim.replay.Probes;
import aicsim.replay.Replay;
import aicsim.result.Interference;
import aicsim.result.KernelResult;
import aicsim.result.Measure;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import aicsim.study.Contention;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each example shows what it claims. Where it does so in both timings, the claim rests on no fitted constant. */
class ExampleEffectsTest {
    private static Scenario example(String name, String... settings) {
        return new ScenarioReader(Overrides.parse(List.of(settings))).read(Path.of("examples", name + ".yaml"));
    }

    private static List<KernelResult> kernels(String name, String... settings) {
        return Replay.run(example(name, settings)).streams().get(0).kernels();
    }

    private static List<StreamResult> study(String name, String... settings) {
        return Contention.study(example(name, settings), Probes.NONE).streams();
    }

    private static String[] with(String[] settings, String... more) {
        return Stream.concat(Stream.of(settings), Stream.of(more)).toArray(String[]::new);
    }

    private static double slowdown(StreamResult stream) {
        return stream.interference().orElseThrow().slowdown();
    }

    private static void assertSlowedBy(StreamResult stream, Resource cause, double leastSlowdown) {
        Interference interference = stream.interference().orElseThrow();
        double addedUs = interference.addedUs().values().stream().reduce(0.0, Double::sum);
        assertThat(interference.slowdown()).isGreaterThan(leastSlowdown);
        assertThat(interference.addedUs().get(cause)).isGreaterThan(0.6 * addedUs);
    }

    @ParameterizedTest
    @ValueSource(strings = {"timing=ideal", "timing=calibrated"})
    void aSecondBufferHidesTheLoads(String timing) {
        List<KernelResult> kernels = kernels("double-buffering", timing);

        assertThat(kernels.get(0).timeUs()).isGreaterThan(1.4 * kernels.get(1).timeUs());
        assertThat(kernels.get(1).bottleneck().bound()).isEqualTo("cube");
    }

    @Test
    void decodeLosesMoreToHbmThanThePrefillBesideIt() {
        List<StreamResult> streams = study("prefill-beside-decode", "prefill.repeat=200", "decode.arrivals.count=300");

        assertSlowedBy(streams.get(1), Resource.HBM, 1.15);
        assertThat(slowdown(streams.get(0))).isBetween(1.0, slowdown(streams.get(1)));
        assertThat(streams.get(1).isOverloaded()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"timing=ideal", "timing=calibrated"})
    void weightsThatBypassL2LeaveTheActivationsInItAndCrossHbmAllTheSame(String timing) {
        List<KernelResult> cached = kernels("weights-evict-activations", timing);
        List<KernelResult> bypassed = kernels("weights-evict-activations", timing, "bypass=b");

        assertThat(cached.get(0).traffic().hitRate()).isLessThan(0.05);
        assertThat(bypassed.get(0).traffic().hitRate()).isGreaterThan(0.95);
        assertThat(bypassed.get(0).timeUs()).isLessThan(0.8 * cached.get(0).timeUs());
        assertThat(bypassed.get(1).bytes(Channel.HBM_READ))
                .isEqualTo(cached.get(1).bytes(Channel.HBM_READ))
                .isEqualTo((28672 + 16) * 4096 * 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"timing=ideal", "timing=calibrated"})
    void prefetchHelpsUntilHbmHasNoIdleTimeLeft(String timing) {
        IntToDoubleFunction decodeUs = mib -> {
            Result result = Replay.run(example("prefetch", timing, "first_bytes=" + mib + "MiB"));
            assertThat((double) result.traffic().bytes(Channel.HBM_READ))
                    .isCloseTo(5120 * 13824 * 2, withinPercentage(1));
            return result.streams().get(0).timeUs();
        };
        double saturatedUs = decodeUs.applyAsDouble(96);

        assertThat(decodeUs.applyAsDouble(32)).isBetween(saturatedUs, 0.93 * decodeUs.applyAsDouble(0));
        assertThat(decodeUs.applyAsDouble(135)).isCloseTo(saturatedUs, withinPercentage(2));
        assertThat(saturatedUs).isGreaterThan(5120 * 13824 * 2 / 1.6e6);
    }

    @ParameterizedTest
    @ValueSource(strings = {"timing=ideal", "timing=calibrated"})
    void aVectorKernelTakesTheMatmulsSliceUnlessThePortIsPooled(String timing) {
        String[] brief = {timing, "matmul.repeat=20", "vector.repeat=700"};
        StreamResult sliced = study("vector-beside-matmul", brief).get(0);
        StreamResult pooled = study(
                        "vector-beside-matmul", with(brief, "chip.l2_sharing=pooled", "chip.bw_core_port=1TB/s"))
                .get(0);

        assertSlowedBy(sliced, Resource.L2_READ, 1.15);
        assertThat(sliced.kernels().get(0).coreWaitUs()).isZero();
        assertThat(slowdown(pooled) - 1).isLessThan((slowdown(sliced) - 1) / 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"timing=ideal", "timing=calibrated"})
    void eachKernelGainsOnTheDtByItsOwnLimit(String timing) {
        List<KernelResult> pr = kernels("pr-against-dt", timing, "chip=Ascend950PR");
        List<KernelResult> dt = kernels("pr-against-dt", timing);
        List<KernelResult> slowL2 = kernels("pr-against-dt", timing, "chip.bw_l2=5.2TB/s");

        assertThat(pr).extracting(kernel -> kernel.bottleneck().bound()).containsExactly("l2_read", "cube", "hbm");
        assertThat(pr.get(0).timeUs() / dt.get(0).timeUs()).isGreaterThan(1.25);
        assertThat(pr.get(1).timeUs() / dt.get(1).timeUs()).isCloseTo(36 / 32.0, withinPercentage(5));
        assertThat(pr.get(2).timeUs() / dt.get(2).timeUs()).isBetween(1.7, 1.02 * 4 / 1.6);
        assertThat(slowL2.get(0).timeUs()).isCloseTo(pr.get(0).timeUs(), withinPercentage(5));
        assertThat(slowL2.get(1).timeUs()).isCloseTo(dt.get(1).timeUs(), withinPercentage(5));
    }

    @ParameterizedTest
    @ValueSource(strings = {"timing=ideal", "timing=calibrated"})
    void anOverlappedAllReduceLosesToHbmButBeatsRunningInTurn(String timing) {
        List<StreamResult> streams = study("all-reduce-overlap", timing);
        double inTurnUs = streams.stream()
                .mapToDouble(stream -> stream.interference().orElseThrow().aloneUs())
                .sum();

        assertSlowedBy(streams.get(1), Resource.HBM, 1.3);
        assertThat(streams).allMatch(stream -> stream.timeUs() < 0.95 * inTurnUs);
    }

    @Test
    void aLimitOnThePrefillRescuesTheDecodesTailAtAPrice() {
        List<StreamResult> free = Replay.run(example("rescue-decode")).streams();
        List<StreamResult> limited = Replay.run(example("rescue-decode", "prefill.bw_hbm_limit=700GB/s"))
                .streams();
        assertThat(limited.get(1).latency(Measure.REQUEST).percentileMicros(99))
                .isLessThan(0.65 * free.get(1).latency(Measure.REQUEST).percentileMicros(99));
        assertThat(limited.get(0).timeUs()).isGreaterThan(1.2 * free.get(0).timeUs());
    }

    @ParameterizedTest
    @ValueSource(strings = {"timing=ideal", "timing=calibrated"})
    void twoMicroBatchesHideHalfOfTheirExchanges(String timing) {
        List<StreamResult> streams =
                Replay.run(example("two-micro-batches", timing)).streams();
        List<KernelResult> exchanges = streams.get(0).kernels();
        double expertsUs = streams.get(1).kernels().stream()
                .mapToDouble(KernelResult::timeUs)
                .sum();
        assertThat(streams.get(0).timeUs())
                .isCloseTo(
                        exchanges.get(0).timeUs() + expertsUs + exchanges.get(3).timeUs(), withinPercentage(0.01))
                .isLessThan(0.95 * streams.get(2).latency(Measure.REQUEST).meanMicros());
    }

    @ParameterizedTest
    @ValueSource(strings = {"timing=ideal", "timing=calibrated"})
    void eachStepOfFlashAttentionGainsAndDoesTheSameWork(String timing) {
        List<String> settings = new ArrayList<>(List.of(
                timing,
                "params.tokens=4096",
                "params.on_chip=0",
                "params.group=1",
                "params.depth=1",
                "params.ahead=0"));
        double before = Double.POSITIVE_INFINITY;
        for (String step : List.of("on_chip=0", "on_chip=1", "on_chip=2", "group=2", "depth=2", "ahead=1")) {
            settings.replaceAll(
                    setting -> setting.startsWith("params." + step.split("=", -1)[0]) ? "params." + step : setting);
            KernelResult kernel =
                    kernels("flash-attention", settings.toArray(String[]::new)).get(0);

            assertThat(kernel.macs()).isEqualTo(2.0 * 4096 * 4096 * 128);
            assertThat(kernel.timeUs()).as(step).isLessThan(0.98 * before);
            before = kernel.timeUs();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"timing=ideal", "timing=calibrated"})
    void theOwnKernelDoesAWholeMatmulAndHidesItsGelu(String timing) {
        KernelResult kernel = kernels("own-kernel", timing).get(0);
        double loadsUs = kernel.launchUs() + kernel.pipe(PipeKind.MTE2).busyUs();

        assertThat(kernel.macs()).isEqualTo(2048.0 * 2048 * 1024);
        assertThat(kernel.bytes(Channel.HBM_READ)).isEqualTo(2 * 2048 * 1024 * 2);
        assertThat(kernel.bytes(Channel.L2_WRITE)).isEqualTo(2048 * 2048 * 2);
        assertThat(kernel.timeUs())
                .isLessThan(loadsUs + kernel.pipe(PipeKind.VECTOR).busyUs());
    }
}
