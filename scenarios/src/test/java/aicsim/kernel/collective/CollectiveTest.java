package aicsim.kernel.collective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.Scenarios;
import aicsim.hardware.memory.Channel;
import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.kernel.Pasted;
import aicsim.replay.Replay;
import aicsim.result.KernelResult;
import aicsim.result.Result;
import aicsim.result.Verdict;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollectiveTest {
    private static final String LINK = ", link_bw: 100GB/s, link_latency: 2us, reconfigure: 30us";

    /** Ring and pairwise costs as in Thakur, Rabenseifner and Gropp's alpha-beta model. */
    @Property(seed = "1", tries = 120)
    void takesTheTextbookTime(
            @ForAll Exchange op,
            @ForAll Interconnect.Fabric fabric,
            @ForAll @IntRange(min = 2, max = 33) int ranks,
            @ForAll @IntRange(min = 1, max = 5_000_000) int chunk) {
        double bytes = (double) ranks * chunk;
        int phases = op == Exchange.ALL_REDUCE ? 2 : 1;
        double onLink = phases * (ranks - 1.0) / ranks * bytes / 1e5;
        double expected = onLink
                + switch (fabric) {
                    case DIRECT -> phases * 2;
                    case PACKET -> phases * (ranks - 1) * 2;
                    case CIRCUIT -> phases * (ranks - 1) * 2 + 30 * (op == Exchange.ALL_TO_ALL ? ranks - 1 : 1);
                };

        KernelResult kernel = Scenarios.kernel(
                "op: " + op + ", fabric: " + fabric + ", ranks: " + ranks + ", bytes: " + (long) bytes + LINK);

        assertThat(kernel.timeUs()).isCloseTo(expected, within(1e-3));
    }

    @ParameterizedTest
    @CsvSource({"all_reduce, 21, 14", "reduce_scatter, 14, 7", "all_gather, 7, 7", "all_to_all, 7, 7"})
    void chunksCrossHbm(String op, int reads, int writes) {
        KernelResult kernel = Scenarios.kernel("op: " + op + ", ranks: 8, bytes: 24000000" + LINK);

        assertThat(kernel.bytes(Channel.HBM_READ)).isEqualTo(reads * 3e6);
        assertThat(kernel.bytes(Channel.HBM_WRITE)).isEqualTo(writes * 3e6);
    }

    /** The cores add only their first load to the textbook time, since they load the next piece while they send. */
    @Property(seed = "2", tries = 40)
    void onVectorCoresTakesTheSameTime(
            @ForAll Exchange op,
            @ForAll Interconnect.Fabric fabric,
            @ForAll @IntRange(min = 2, max = 12) int ranks,
            @ForAll @IntRange(min = 1, max = 2_000_000) int chunk) {
        String keys =
                "op: " + op + ", fabric: " + fabric + ", ranks: " + ranks + ", bytes: " + (long) ranks * chunk + LINK;
        KernelResult onCores = Scenarios.kernel(keys + ", engine: cores");
        assertThat(onCores.timeUs()).isCloseTo(Scenarios.kernel(keys).timeUs(), within(2.0));
        assertThat(Scenarios.kernel(keys + Pasted.tiling(onCores).replace(", fabric: " + Names.of(fabric), ""))
                        .timeUs())
                .isEqualTo(onCores.timeUs());
    }

    @ParameterizedTest
    @CsvSource({"dma, 0", "cores, 100"})
    void waitsForVectorCoresOnlyIfItRunsOnThem(String engine, double waitUs) {
        Result result = Scenarios.run("""
   timing: ideal
   streams:
     - kernels: [{op: program, vector: [{busy: vector, time: 100us}]}]
     - kernels: [{op: all_gather, bytes: 8MiB, ranks: 8, engine: %s}]
   """.formatted(engine));
        assertThat(result.streams().get(1).kernels().get(0).coreWaitUs()).isEqualTo(waitUs);
    }

    /** A megabyte goes to each peer, after half a microsecond of latency. */
    @ParameterizedTest
    @CsvSource({
        "Ascend910B2, 8, 196",
        "Ascend910B2, 4, 84",
        "Ascend910B2, 2, 28",
        "Ascend910_9382, 4, 196",
        "Ascend910_9362, 2, 224"
    })
    void theLinksDefaultToTheChips(String chip, int ranks, double gigabytesPerSecond) {
        KernelResult kernel =
                Scenarios.kernel("op: all_gather, ranks: " + ranks + ", bytes: " + ranks + "e6", "chip=" + chip);
        assertThat(kernel.timeUs()).isCloseTo((ranks - 1) * 1e3 / gigabytesPerSecond + 0.5, within(1e-3));
    }

    @Test
    void aGroupBeyondTheChipsLinksIsToldSo() {
        assertThat(Scenarios.kernel("op: all_gather, ranks: 16, bytes: 1MiB", "chip=Ascend910B2")
                        .description()
                        .reason())
                .contains("join only 8 ranks");
    }

    /** Seven chunks leave at 100 GB/s times the efficiency, after the launch and two trips of 2 us. */
    @ParameterizedTest
    @CsvSource({"1e6, low-latency, 3, 0.5", "2e6, bulk, 83, 0.8"})
    void largeChunksStartSlowlyAndFillTheLink(double chunk, String algorithm, double launchUs, double efficiency) {
        KernelResult kernel = Scenarios.kernel(
                "op: reduce_scatter, ranks: 8, link_bw: 100GB/s, link_latency: 2us, bytes: " + 8 * chunk,
                "timing=calibrated",
                "chip.collective_launch_us=3",
                "chip.bulk_launch_us=80",
                "chip.peer_us=0",
                "chip.handshake_trips=1",
                "chip.link_efficiency=0.5",
                "chip.bulk_link_efficiency=0.8",
                "chip.bw_core_link=1TB/s");
        assertThat(kernel.description().reason()).contains(algorithm);
        assertThat(kernel.timeUs()).isCloseTo(launchUs + 4 + 7 * chunk / 1e5 / efficiency, within(0.5));
    }

    /** 256 tokens of 8 KiB go to 8 experts each, of which one in 8 is on this rank. */
    @ParameterizedTest
    @CsvSource({"moe_dispatch", "moe_combine"})
    void eachCopyOfATokenCrossesTheLinkUnlessItsExpertIsLocal(String op) {
        KernelResult kernel =
                Scenarios.kernel("op: " + op + ", tokens: 256, hidden: 4096, top_k: 8, ranks: 8, link_bw: 100GB/s");
        double sent = 256 * 8192 * 7;
        assertThat(kernel.timeUs()).isCloseTo(sent / 1e5, withinPercentage(0.5));
        assertThat(kernel.bytes(Channel.L2_READ)).isCloseTo(sent, withinPercentage(0.5));
        assertThat(Verdict.of(kernel)).startsWith("Bound by the link's bandwidth");
    }

    @Property(seed = "3", tries = 40)
    void anyDispatchOrCombineEnds(
            @ForAll boolean dispatch,
            @ForAll @IntRange(min = 1, max = 40) int tokens,
            @ForAll @IntRange(min = 1, max = 9000) int hidden,
            @ForAll @IntRange(min = 1, max = 10) int topK,
            @ForAll @IntRange(min = 2, max = 20) int ranks) {
        KernelResult kernel = Scenarios.kernel("op: moe_" + (dispatch ? "dispatch" : "combine") + ", tokens: " + tokens
                + ", hidden: " + hidden + ", top_k: " + topK + ", ranks: " + ranks + ", link_bw: 1GB/s");
        assertThat(kernel.timeUs())
                .isGreaterThanOrEqualTo(2.0 * tokens * hidden * topK * (ranks - 1) / ranks / 1e3 - 1e-6);
    }

    @Test
    void aLinkFasterThanHbmIsHeldBackByIt() {
        KernelResult kernel = Scenarios.kernel("op: all_gather, ranks: 8, bytes: 8e7, link_bw: 100TB/s");

        assertThat(kernel.timeUs()).isCloseTo(2 * 7e7 / 4e6, withinPercentage(0.01));
        assertThat(kernel.bottleneck().bound()).isEqualTo("hbm");
    }

    @Test
    void aHugeBufferMovesInLargerPieces() {
        Result result = Replay.run(Scenarios.ofKernel("op: all_gather, ranks: 2, bytes: 2e12, link_bw: 100GB/s"));

        assertThat(result.timeUs()).isCloseTo(1e12 / 1e5, withinPercentage(0.01));
        assertThat(result.instructions()).isLessThan(10_000);
    }

    @Test
    void aBufferSmallerThanTheGroupStillEnds() {
        assertThat(Scenarios.kernel("op: all_reduce, ranks: 8, bytes: 3, bypass: none" + LINK)
                        .timeUs())
                .isCloseTo(2 * 2, within(1e-3));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "bytes: 0, ranks: 2, link_bw: 1GB/s | bytes: must be from 1 B",
                "bytes: 8, ranks: 2, engine: cores, algorithm: bulk | bulk runs on the DMA engine",
                "bytes: 8, ranks: 1, link_bw: 1GB/s | ranks: must be at least 2",
                "bytes: 8, ranks: 2, link_bw: 400Gb/s | expected a bandwidth",
                "bytes: 8, ranks: 2, link_bw: 1GB/s, fabric: circuit | reconfigure: is required"
            })
    void refuses(String keys, String cause) {
        assertThatThrownBy(() -> Scenarios.kernel("op: all_reduce, " + keys))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }
}
