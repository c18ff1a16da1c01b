package aicsim.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.Scenarios;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.Resource;
import aicsim.replay.Probes;
import aicsim.replay.Replay;
import aicsim.result.Caveats;
import aicsim.result.KernelResult;
import aicsim.result.Measure;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import aicsim.result.Timeline;
import aicsim.result.Verdict;
import aicsim.result.Window;
import aicsim.scenario.Scenario;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The controls of a stream, against times on paper. HBM moves a megabyte in a microsecond. */
class RemediesTest {
    private static final String CHIP = "chip: {base: Ascend950DT, bw_hbm: 1TB/s}, timing: ideal";

    /** One transfer in flight, and 60 us of HBM. */
    private static final String READ = "kernels: [{op: copy, to: l2, bytes: 60000000, rate: 10TB/s}]";

    private static final String EXCHANGE = "bytes: 80000000, ranks: 8, link_bw: 100GB/s";

    private static String yaml(String streams) {
        return "{" + CHIP + ", streams: [" + streams + "]}";
    }

    private static Result run(String streams, String... settings) {
        return Scenarios.run(yaml(streams), settings);
    }

    private static void assertEnds(Result result, double... timesUs) {
        assertThat(result.streams().stream().mapToDouble(StreamResult::timeUs).toArray())
                .containsExactly(timesUs, within(0.01));
    }

    private static String holding(int cores, int micros) {
        return "kernels: [{op: program, time: " + micros + "us, cores: " + cores + "}]";
    }

    @Test
    void whatALimitLeavesOfHbmGoesToTheOthers() {
        // 0.2 and 0.8 TB/s until the second ends at 75; the first stays at its limit.
        Result result = run("{bw_hbm_limit: 200GB/s, " + READ + "}, {" + READ + "}");
        assertEnds(result, 300, 75);
        assertThat(result.firstKernel().bottleneck().bound()).isEqualTo("hbm_limit");
        assertThat(Verdict.of(result.firstKernel())).contains("bw_hbm_limit");
        assertThat(result.streams().get(0).interference().orElseThrow().aloneUs())
                .isCloseTo(300, within(0.01));
    }

    @Test
    void coresThatWaitForEachOthersFetchesAreBoundByTheLimitToo() {
        // Several cores read each tile of A and B, and one of them fetches it: 4 MiB at a hundredth of HBM's rate.
        Result result = run("{bw_hbm_limit: 10GB/s, kernels: [{m: 1024, n: 1024, k: 1024}]}");
        assertThat(result.timeUs()).isCloseTo((4 << 20) / 1e4, withinPercentage(2));
        assertThat(result.firstKernel().bottleneck().bound()).isEqualTo("hbm_limit");
    }

    @Test
    void noneLiftsALimit() {
        String limited =
                "{bw_hbm_limit: 200GB/s, l2_size_limit: 0, core_limit: 1, kernels: [{op: copy, bytes: 30000000}]}";
        Result lifted = run(limited, "bw_hbm_limit=none", "l2_size_limit=None", "core_limit=none");
        assertEnds(lifted, run("{kernels: [{op: copy, bytes: 30000000}]}").timeUs());
        assertThat(lifted.traffic().bytes(Channel.HBM_WRITE)).isZero();
    }

    @Test
    void weightsDivideAFullHbm() {
        // 0.75 and 0.25 TB/s until the first ends at 80; the second has 40 MB left.
        assertEnds(run("{hbm_weight: 3, " + READ + "}, {" + READ + "}"), 80, 120);
        assertEnds(run("{hbm_weight: 1.5, " + READ + "}, {hbm_weight: 0.5, " + READ + "}"), 80, 120);
        assertEnds(run("{hbm_weight: 3, bw_hbm_limit: 600GB/s, " + READ + "}, {" + READ + "}"), 100, 120);
    }

    @Test
    void aWeightGainsNothingInL2() {
        String hits = "kernels: [{op: copy, to: l1, bytes: 32MiB, l2: warm}]";
        String streams = "{name: a, core_ids: 0-17, " + hits + "}, {core_ids: 18-35, " + hits + "}";
        Result plain = run(streams, "chip.l2_sharing=pooled");
        assertThat(plain.streams().get(0).interference().orElseThrow().slowdown())
                .isGreaterThan(1.5);
        assertThat(figures(run(streams, "chip.l2_sharing=pooled", "a.hbm_weight=8")))
                .isEqualTo(figures(plain));
    }

    @Test
    void aLimitOnL2KeepsAStreamerFromEvictingItsNeighbour() {
        String streams = "{name: keeper, arrivals: {process: fixed, period: 500us, count: 2},"
                + " kernels: [{op: copy, to: l2, bytes: 32MiB, tensor_a: w}]},"
                + " {name: streamer, start: 100us, kernels: [{op: copy, to: l2, bytes: 256MiB}]}";
        assertThat(keeperMib(run(streams, "chip.l2_size=64MiB"))).isEqualTo(64);
        assertThat(keeperMib(run(streams, "chip.l2_size=64MiB", "streamer.l2_size_limit=32MiB")))
                .isEqualTo(32);
        assertThat(keeperMib(run(streams, "keeper.l2_size_limit=16MiB", "streamer.l2_size_limit=0")))
                .as("a tensor that is read in order loses each part before it comes round again")
                .isEqualTo(64);
    }

    private static long keeperMib(Result result) {
        return result.streams().get(0).traffic().bytes(Channel.HBM_READ) >> 20;
    }

    @Test
    void whatAStreamWritesPastItsLimitOnL2IsWrittenBack() {
        Result result = run("{l2_size_limit: 8MiB, kernels: [{op: copy, engine: dma, bytes: 32MiB, bypass: a}]}");
        assertThat(result.traffic().bytes(Channel.HBM_WRITE)).isEqualTo(24L << 20);
    }

    @Test
    void limitedKernelsTakeWhicheverCoresAreFree() {
        String half = "{core_limit: 18, " + holding(36, 10) + "}";
        assertEnds(run(half + ", " + half + ", " + half), 10, 10, 20);
        assertEnds(run("{" + holding(18, 10) + "}, {" + holding(18, 10) + "}"), 10, 20);
        assertEnds(
                run("{core_ids: 0-3, " + holding(4, 10) + "}, {core_ids: 2-5, core_limit: 2, " + holding(4, 10) + "}"),
                10,
                10);
    }

    @Test
    void aKernelIsExplainedAlikeOnWhicheverCoresItsExecutionsGot() {
        String limited = "{core_limit: 2, repeat: 2, kernels: [{m: 512, n: 512, k: 1024, l2: warm}]}";
        // The neighbour has cores 0 and 1 when the first request starts, and is gone before the second.
        KernelResult moved =
                run("{" + holding(2, 1) + "}, " + limited).kernels().get(1);
        KernelResult alone = run(limited).firstKernel();
        assertThat(moved.units()).hasSameSizeAs(alone.units());
        // Each core does half of 32 x 32 x 64 fractals, one in a cycle.
        assertThat(moved.bottleneck().load().busyUs()).isCloseTo(32 * 32 * 32 / 1650.0, within(0.01));
        assertThat(Verdict.of(moved)).isEqualTo(Verdict.of(alone));
    }

    @Test
    void aWideLimitedKernelIsNotStarvedByNarrowOnes() {
        String narrow = "{core_limit: 12, repeat: 3, " + holding(12, 10) + "}";
        // It waits for both, whose next requests then wait for it.
        Result result = run(narrow + ", {start: 5us, " + narrow.substring(1) + ", {start: 6us, core_limit: 30, "
                + holding(30, 10) + "}");
        assertEnds(result, 45, 45, 25);
    }

    @Test
    void aLaunchGoesOnWhileItsKernelWaitsForCores() {
        String stream = "{kernels: [{m: 256, n: 256, k: 256, l2: warm}]}";
        Result result = run(stream + ", " + stream, "timing=calibrated", "chip.launch_us=2");
        assertThat(result.kernels().get(0).launchUs()).isEqualTo(2);
        assertThat(result.kernels().get(1).launchUs()).isZero();
        assertThat(result.timeUs()).isCloseTo(2 * result.firstKernel().timeUs() - 2, within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(strings = {"op: all_to_all", "op: all_gather, engine: cores", "op: reduce_scatter, fabric: packet"})
    void collectivesOfEqualBandwidthShareALinkEvenly(String first) {
        // Each sends 70 MB, which takes 700 us alone. HBM is too fast to have a say.
        String roomy = "chip.bw_hbm=100TB/s";
        String streams = "{name: a, kernels: [{" + first + ", " + EXCHANGE + "}]},"
                + " {name: b, kernels: [{op: all_to_all, " + EXCHANGE + "}]}";
        Result shared = run(streams, roomy);
        for (StreamResult stream : shared.streams()) {
            assertThat(stream.timeUs()).isCloseTo(1400, withinPercentage(0.2));
            assertThat(stream.interference().orElseThrow().addedUs().get(Resource.LINK))
                    .isCloseTo(700, withinPercentage(0.4));
            assertThat(Verdict.of(stream.kernels().get(0))).startsWith("Bound by the link's bandwidth");
        }
        assertThat(run(streams, roomy, "a.link=other").streams().get(1).timeUs())
                .isCloseTo(700, withinPercentage(0.2));
        assertThat(run(streams, roomy, "link=one").timeUs()).isEqualTo(shared.timeUs());
        assertThat(run(streams, roomy, "a.link_bw=200GB/s").streams().get(1).timeUs())
                .isCloseTo(700, withinPercentage(0.2));
        assertThatThrownBy(() -> run(streams, "link=one", "a.link_bw=200GB/s"))
                .hasMessageContaining("'one' has another bandwidth at test.yaml:1");
    }

    @Test
    void groupsOfTwoSizesShareTheLinksOfAMesh() {
        // The larger group would fill all 196 GB/s. The pair keeps its 28, so both end at 1,000 us.
        Result result = run(
                "{kernels: [{op: all_to_all, bytes: 56000000, ranks: 2, link_latency: 0}]},"
                        + " {kernels: [{op: all_to_all, bytes: 192000000, ranks: 8, link_latency: 0}]}",
                "chip=Ascend910B2");
        assertEnds(result, 1000, 1000);
    }

    @Test
    void aResultSaysWhenItRestsOnWhatNoMeasurementConfirms() {
        String matmul = "{name: a, kernels: [{m: 2048, n: 2048, k: 2048}]}";
        String add = ", {name: b, kernels: [{op: vector, fn: add, m: 4096, n: 4096}]}";
        assertThat(Caveats.of(run(matmul + add)))
                .anyMatch(caveat -> caveat.contains("hbm_weight"))
                .anyMatch(caveat -> caveat.contains("a matmul beside a memory-bound vector kernel, as in 'b'"));
        assertThat(Caveats.of(run(matmul + add, "b.after=a"))).isEmpty();
        assertThat(Caveats.of(run(matmul))).isEmpty();
        String tiny = "{kernels: [{op: vector, fn: add, m: 1, n: 4096, l2: warm}]}";
        assertThat(Caveats.of(run(tiny + ", " + tiny, "timing=calibrated")))
                .singleElement()
                .asString()
                .contains("tiny kernels");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void streamsThatTakeTurnsInEachSeedAreNotSideBySideInTheirMean(int seed) {
        String tiny = "kernels: [{op: vector, fn: add, m: 1, n: 4096, l2: warm}]}";
        String streams =
                "{name: a, arrivals: {process: poisson, rate: 1000/s, count: 3}, " + tiny + ", {after: a, " + tiny;
        Scenario scenario = Scenarios.read(yaml(streams), "timing=calibrated", "seed=" + seed);
        Replications study = Replications.run(scenario, 2, new Parallel(1), Probes.NONE, () -> Probes.NONE);
        assertThat(Caveats.of(study.merged())).isEmpty();
    }

    private static String randomStream(Random random, String name, String cores) {
        String kernel = List.of(
                        "m: 16, n: 4096, k: 2048",
                        "op: vector, fn: gelu, m: 1024, n: 4096",
                        "op: copy, bytes: 8MiB, bypass: a c",
                        "op: all_reduce, bytes: 4MiB, ranks: 4, link_bw: 300GB/s")
                .get(random.nextInt(4));
        return "{name: " + name + ", core_ids: " + cores + ", repeat: 2, kernels: [{" + kernel + "}]}";
    }

    private static double hbmRate(Timeline timeline, int bin) {
        return timeline.bytesPerSecond(Channel.HBM_READ, bin) + timeline.bytesPerSecond(Channel.HBM_WRITE, bin);
    }

    @Property(seed = "1", tries = 25, shrinking = ShrinkingMode.OFF)
    void aLimitIsNeverPassedAndHbmNeverIdlesWhileAnUnlimitedStreamWantsIt(@ForAll long seed) {
        Random random = new Random(seed);
        double limit = 1e9 * random.nextInt(20, 600);
        String streams = randomStream(random, "limited", "0-17") + ", {name: greedy, " + READ + "}";
        Result result = Replay.run(
                Scenarios.read(
                        yaml(streams),
                        "limited.bw_hbm_limit=" + limit,
                        "limited.l2_size_limit=" + random.nextInt(9) + "MiB",
                        "limited.hbm_weight=" + (1 + random.nextInt(40)) / 4.0),
                Probes.NONE.with(Window.wholeRun(64)));
        Timeline timeline = result.timelines().get(0);
        double greedyUs = result.streams().get(1).timeUs();
        for (int bin = 0; bin < timeline.bins(); bin++) {
            double own = timeline.bytesPerSecond(0, Channel.HBM_READ, bin)
                    + timeline.bytesPerSecond(0, Channel.HBM_WRITE, bin);
            assertThat(own).isLessThan(1.0001 * limit);
            if ((bin + 1) * timeline.binUs() < greedyUs) {
                assertThat(hbmRate(timeline, bin)).isCloseTo(1e12, withinPercentage(0.01));
            }
        }
    }

    private static List<Object> figures(Result result) {
        return result.streams().stream()
                .<Object>map(stream -> List.of(
                        stream.timeUs(),
                        stream.latency(Measure.TRANSFER).meanMicros(),
                        stream.traffic().bytes(Channel.HBM_READ),
                        stream.traffic().bytes(Channel.HBM_WRITE),
                        stream.interference().orElseThrow().addedUs()))
                .toList();
    }

    @Property(seed = "1", tries = 12, shrinking = ShrinkingMode.OFF)
    void neutralValuesChangeNoFigure(@ForAll long seed) {
        Random random = new Random(seed);
        String streams = randomStream(random, "a", "0-17") + ", " + randomStream(random, "b", "18-35");
        String timing = "timing=" + (random.nextBoolean() ? "ideal" : "calibrated");
        assertThat(figures(run(
                        streams,
                        timing,
                        "bw_hbm_limit=1TB/s",
                        "hbm_weight=" + (1 + random.nextInt(5)),
                        "l2_size_limit=128MiB",
                        "core_limit=18")))
                .isEqualTo(figures(run(streams, timing)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a.bw_hbm_limit=100GB/s",
                "b.hbm_weight=6",
                "a.l2_size_limit=1MiB",
                "core_limit=2",
                "c.waits_for=a.k"
            })
    void aSampledRunFeelsEachControlAsTheDetailedOneDoes(String control) {
        String yaml = """
                {chip: {base: Ascend910B2, bw_hbm: 300GB/s, l2_size: 8MiB}, streams: [
                  {name: a, core_ids: 0-3, arrivals: {process: fixed, rate: 9000/s, count: 1350},
                   kernels: [{name: k, m: 16, n: 1024, k: 1024, tensor_b: w}, {m: 16, n: 1024, k: 1024}]},
                  {name: b, core_ids: 4-7, arrivals: {process: poisson, rate: 8000/s, count: 1200},
                   kernels: [{m: 16, n: 2048, k: 1024},
                             {name: c, op: all_to_all, bytes: 1MiB, ranks: 4, link_bw: 100GB/s}]}]}""";
        Result detailed = Replay.run(Scenarios.read(yaml, control));
        Result sampled = Replay.run(Scenarios.read(yaml, control, "fidelity=sampled"));
        assertThat(sampled.simulatedShare()).isLessThan(0.9);
        for (int i = 0; i < 2; i++) {
            assertThat(sampled.streams().get(i).latency(Measure.REQUEST).meanMicros())
                    .isCloseTo(
                            detailed.streams().get(i).latency(Measure.REQUEST).meanMicros(), withinPercentage(2));
        }
    }
}
