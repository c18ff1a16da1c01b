package aicsim.kernel.collective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.Scenarios;
import aicsim.hardware.memory.Channel;
import aicsim.input.InputException;
import aicsim.replay.Replay;
import aicsim.result.KernelResult;
import aicsim.result.Result;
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
            @ForAll CollectiveOp.Fabric fabric,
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
