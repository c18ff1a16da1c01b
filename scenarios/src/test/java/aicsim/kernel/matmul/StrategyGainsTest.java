package aicsim.kernel.matmul;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.Scenarios;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Channel;
import aicsim.result.KernelResult;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each variant beats the plain kernel of the same tile, for the reason that it exists. */
class StrategyGainsTest {
    private static final String TILE = ", base_m: 256, base_n: 256";
    private static final String A2 = "chip=Ascend910B2";

    private record Pair(Recording plain, Recording variant) {
        static Pair of(String plainKeys, String variantKeys, String... settings) {
            return new Pair(
                    new Recording(Scenarios.ofKernel(plainKeys, settings)),
                    new Recording(Scenarios.ofKernel(plainKeys + ", " + variantKeys, settings)));
        }

        double speedup() {
            return plain.result.timeUs() / variant.result.timeUs();
        }
    }

    /** Calibrated timing in which these costs are so large that no refit of the others matters. */
    private static String[] costing(String... constants) {
        return Stream.concat(Stream.of("timing=calibrated"), Stream.of(constants))
                .toArray(String[]::new);
    }

    @Test
    void streamKPutsIdleCoresToWork() {
        Pair pair = Pair.of("m: 512, n: 512, k: 18432, l2: warm" + TILE, "strategy: stream_k");

        assertThat(pair.plain.kernel.cores()).isEqualTo(4);
        assertThat(pair.variant.kernel.cores()).isEqualTo(36);
        assertThat(pair.speedup()).isBetween(7.0, 9.0);
        assertThat(pair.variant.amountOf("store part")).isEqualTo(9 * 512 * 512 * 4);
    }

    @Test
    void streamKSplitsOnlyTheLastRoundAndHidesItsReduction() {
        Pair pair = Pair.of("m: 2560, n: 1024, k: 9216, l2: warm" + TILE, "strategy: stream_k");

        assertThat(pair.variant.countOf("store part")).isEqualTo(36);
        assertThat(pair.speedup()).isCloseTo(2 / (1 + 1 / 9.0), withinPercentage(3));
        long cubeEnds = pair.variant.on(0, PipeKind.CUBE).stream()
                .mapToLong(Recording.Ran::end)
                .max()
                .orElseThrow();
        assertThat(pair.variant.on(0, PipeKind.MTE3)).isNotEmpty().allMatch(store -> store.end() < cubeEnds);
    }

    @Test
    void splitKPutsIdleCoresToWork() {
        Pair pair = Pair.of("m: 128, n: 256, k: 24576, base_m: 128, base_n: 128, l2: warm", "split_k: auto", A2);

        assertThat(pair.variant.kernel.tiling().keys().toPlain()).containsEntry("strategy", "split_k");
        assertThat(pair.variant.kernel.cores()).isEqualTo(12 * pair.plain.kernel.cores());
        assertThat(pair.speedup()).isGreaterThan(5);
    }

    /** Each core has 384 x 768 of C, and K is four strips. */
    @Test
    void singleCoreSplitKTradesLoadsForStores() {
        String keys =
                "m: 768, n: 768, k: 1536, cores: 2, base_m: 128, base_n: 128, base_k: 128, l1_ka: 384, l1_kb: 384";
        Pair pair = Pair.of(keys + ", l2: warm", "strategy: single_core_split_k", A2);
        long operandBytes = 768 * 1536 * 2;

        assertThat(pair.plain.amountOf("load A") + pair.plain.amountOf("load B"))
                .isEqualTo(12 * operandBytes);
        assertThat(pair.variant.amountOf("load A")).isEqualTo(operandBytes);
        assertThat(pair.variant.amountOf("load B")).isEqualTo(2 * operandBytes);
        assertThat(pair.variant.amountOf("store sums")).isEqualTo(4 * 768 * 768 * Float.BYTES);
    }

    @Test
    void tailSplitFillsTheLastRound() {
        Pair pair = Pair.of("m: 2304, n: 1280, k: 4096, l2: warm" + TILE, "tail_split: true", "chip.bw_l2=100TB/s");

        assertThat(pair.variant.countOf("store C")).isEqualTo(36 + 9 * 4);
        assertThat(pair.speedup()).isCloseTo(2 / 1.25, withinPercentage(2));
    }

    @Test
    void fullLoadReadsTheKeptOperandOncePerCore() {
        Pair pair = Pair.of("m: 64, n: 18432, k: 1024, base_m: 64, base_n: 64, l2: warm", "full_load: a");

        assertThat(pair.plain.amountOf("load A")).isEqualTo(288 * 64 * 1024 * 2);
        assertThat(pair.variant.amountOf("load A")).isEqualTo(36 * 64 * 1024 * 2);
        assertThat(pair.speedup()).isCloseTo(16 / 9.0, withinPercentage(5));
    }

    @Test
    void iterBatchSavesTransfers() {
        Pair pair = Pair.of(
                "batch: 2304, m: 16, n: 16, k: 16, base_m: 16, base_n: 16",
                "l1_batch: 32, l0_batch: 16",
                costing("chip.issue_cycles=50"));

        assertThat(pair.variant.countOf("load A")).isEqualTo(2304 / 32);
        assertThat(pair.variant.countOf("store C")).isEqualTo(2304 / 16);
        assertThat(pair.variant.countOf("MMAD")).isEqualTo(pair.plain.countOf("MMAD"));
        assertThat(pair.speedup()).isGreaterThan(2);
    }

    @Test
    void mergeBatchTradesWastedMacsForFewerMmads() {
        String keys = "batch: 2304, m: 8, n: 16, k: 64, base_m: 16, base_n: 16";
        String merged = "strategy: merge_batch, l0_batch: 8";
        Pair pair = Pair.of(keys, merged, costing("chip.issue_cycles=50"));
        Pair free = Pair.of(keys, merged);

        assertThat(pair.variant.countOf("MMAD")).isEqualTo(2304 / 8);
        assertThat(pair.speedup()).isGreaterThan(2);
        // 64 rows meet 128 columns: 32 blocks, where eight MMADs have one each.
        assertThat(free.variant.result.pipe(PipeKind.CUBE).busyUs())
                .isCloseTo(4 * free.plain.result.pipe(PipeKind.CUBE).busyUs(), withinPercentage(0.1));
    }

    @Test
    void groupedEvensOutEachExpertsTiles() {
        String keys = "group_list: 272 272, n: 2304, k: 4096, l2: warm" + TILE;
        KernelResult plain = Scenarios.kernel(keys + ", strategy: plain", "chip.bw_l2=100TB/s");
        KernelResult grouped = Scenarios.kernel(keys + ", strategy: grouped", "chip.bw_l2=100TB/s");

        assertThat(plain.timeUs() / grouped.timeUs()).isCloseTo(256 / 144.0, withinPercentage(3));
    }

    @Test
    void theStoreThroughUbAvoidsFixpipesUnalignedRows() {
        Pair pair = Pair.of(
                "m: 8192, n: 1001, k: 64, base_m: 128, base_n: 256, l2: warm",
                "store_via: ub",
                costing("chip.unaligned_store_row_bytes=3000"));

        assertThat(pair.variant.all)
                .filteredOn(ran -> ran.name().equals("store C"))
                .allMatch(ran -> ran.pipe() == PipeKind.MTE3);
        assertThat(pair.speedup()).isGreaterThan(1.5);
    }

    @Test
    void theRewriteToNzSparesEveryLoadTheCostOfItsRows() {
        Pair pair = Pair.of(
                "m: 1024, n: 4096, k: 1001, base_m: 128, base_n: 256, format_b: nz",
                "nd2nz: a",
                costing(A2, "chip.port_row_bytes=5000"));

        assertThat(pair.variant.amountOf("load ND")).isEqualTo(1024 * 1001 * 2);
        assertThat(pair.speedup()).isGreaterThan(1.5);
    }

    @Test
    void aWindowOrSuperTilesKeepWhatARoundReadsInL2() {
        String keys = "m: 4096, n: 16384, k: 512" + TILE;
        for (String order : new String[] {"sliding_window", "super_tiles, super_m: 6, super_n: 6"}) {
            Pair pair = Pair.of(keys, "order: " + order, "chip.l2_size=12MiB", "chip.bw_hbm=1TB/s");

            assertThat(pair.variant.result.bytes(Channel.HBM_READ))
                    .isLessThan(pair.plain.result.bytes(Channel.HBM_READ) / 2);
            assertThat(pair.speedup()).isGreaterThan(1.3);
        }
    }

    @Test
    void theBypassKeepsWeightsFromPushingOutWhatIsReadAgain() {
        Pair pair = Pair.of("m: 128, n: 18432, k: 4096, base_m: 128, base_n: 64", "bypass: b c", "chip.l2_size=2MiB");

        assertThat(pair.variant.result.bytes(Channel.HBM_READ)).isEqualTo(2.0 * (128 + 18432) * 4096);
        assertThat(pair.plain.result.bytes(Channel.HBM_READ)).isGreaterThan(2.0 * (4 * 128 + 18432) * 4096);
    }

    @Test
    void aFusedEpilogueHidesBehindCube() {
        for (String chip : new String[] {"chip=Ascend950DT", A2}) {
            String keys = "m: 4608, n: 2048, k: 2048, base_m: 128, base_n: 128, l2: warm";
            Pair pair = Pair.of(keys, "epilogue: gelu", chip, "chip.bw_l2=20TB/s");
            double separate = Scenarios.kernel("op: vector, fn: gelu, m: 4608, n: 2048, l2: warm", chip)
                    .timeUs();

            assertThat(pair.variant.result.timeUs() - pair.plain.result.timeUs())
                    .isBetween(0.0, separate / 2);
        }
    }
}
