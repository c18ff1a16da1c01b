package aicsim.kernel.attention;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.Scenarios;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Channel;
import aicsim.result.KernelResult;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On a 910B2, which has 24 cores at 1.8 GHz. */
class LibraryAttentionTest {
    private static final int CYCLES_PER_US = 1800;
    private static final String GQA = "heads: 8, kv_heads: 2, head_dim: 128, ";

    /** Of the keys and values of both KV heads. */
    private static final int TOKEN_BYTES = 2 * 256 * 2;

    private static final int QUERY_BYTES = 8 * 128 * 2;

    private static KernelResult attention(String keys, String... settings) {
        return Scenarios.kernel(
                "op: attention, " + keys,
                Stream.concat(Stream.of("chip=Ascend910B2"), Stream.of(settings))
                        .toArray(String[]::new));
    }

    private static KernelResult onOneCore(String keys, String constant, int cycles) {
        return attention(keys, "timing=calibrated", "chip.cores=1", "chip.attention_" + constant + "_cycles=" + cycles);
    }

    /** By how much longer the scalar unit is busy if a constant is 1 µs rather than nothing. */
    private static double timesPaid(String keys, String constant) {
        return onOneCore(keys, constant, CYCLES_PER_US).pipe(PipeKind.SCALAR).busyUs()
                - onOneCore(keys, constant, 0).pipe(PipeKind.SCALAR).busyUs();
    }

    @ParameterizedTest
    @CsvSource({"causal: true, library", "lookahead: 2, tuned", "'block_q: 64, implementation: library', library"})
    void isTheDefaultUnlessATilingIsGiven(String keys, String implementation) {
        KernelResult kernel = attention(GQA + "q_len: 256, " + keys);

        assertThat(kernel.description().tiling().get("implementation")).hasToString(implementation);
    }

    @Test
    void masksABlockThatATunedKernelShortens() {
        String keys = "heads: 1, q_len: 1024, head_dim: 128, causal: true";

        assertThat(attention(keys).macs()).isEqualTo(128.0 * (4 * 512 + 4 * 1024) * 256);
        assertThat(attention(keys + ", implementation: tuned").macs()).isEqualTo(128.0 * 128 * (8 * 9 / 2) * 256);
    }

    /** Eight tiles of 128 queries meet 12 blocks of 512 keys, and a block is eight MMADs of 128 cubed. */
    @ParameterizedTest
    @CsvSource({"start, 1", "task, 8", "mask, 1024", "step, 96", "decode_step, 0", "latent_step, 0", "page, 0"})
    void aPrefillPaysEachScalarCostSoOftenAndATunedOneNever(String constant, int times) {
        String keys = "heads: 1, q_len: 1024, head_dim: 128, causal: true";

        assertThat(timesPaid(keys, constant)).isCloseTo(times, withinPercentage(1));
        assertThat(timesPaid(keys + ", implementation: tuned", constant)).isZero();
    }

    @ParameterizedTest
    @CsvSource({"decode_step, latent_step, false", "latent_step, decode_step, true"})
    void aDecodePaysOnlyTheStepsOfItsOwnKernel(String own, String other, boolean latent) {
        String keys = "heads: 8, kv_heads: 1, q_len: 1, kv_len: 16, head_dim: 16, latent: " + latent;

        assertThat(timesPaid(keys, own)).isCloseTo(2, withinPercentage(1));
        assertThat(timesPaid(keys, other)).isZero();
        assertThat(timesPaid(keys, "step")).isZero();
    }

    @Test
    void nothingIsLoadedBeforeTheStartHasEnded() {
        String keys = GQA + "q_len: 256";
        KernelResult late = onOneCore(keys, "start", 100 * CYCLES_PER_US);

        assertThat(late.timeUs() - onOneCore(keys, "start", 0).timeUs()).isCloseTo(100.0, withinPercentage(1));
        assertThat(late.bottleneck().bound()).isEqualTo("scalar");
    }

    @ParameterizedTest
    @ValueSource(ints = {16, 128})
    void eachPageIsFoundForTheKeysAndForTheValuesOfEachKvHead(int tokens) {
        assertThat(timesPaid(GQA + "q_len: 1, kv_len: 2048, page_tokens: " + tokens, "page"))
                .isCloseTo(2.0 * 2 * 2048 / tokens, withinPercentage(1));
    }

    @Test
    void splitsAContiguousCacheAndSaysThatItLeavesAPagedOneWhole() {
        String keys = GQA + "q_len: 1, kv_len: 32768";
        KernelResult paged = attention(keys + ", page_tokens: 128");

        assertThat(attention(keys).description().tiling()).containsEntry("split_kv", 12);
        assertThat(paged.description().tiling()).containsEntry("split_kv", 1);
        assertThat(paged.description().reason()).contains("does not split the keys of a paged cache");
        assertThat(attention(keys + ", page_tokens: 128, batch: 12")
                        .description()
                        .reason())
                .doesNotContain("paged");
    }

    @Test
    void aWindowLeavesTheOlderCacheUnread() {
        KernelResult decode = attention(GQA + "q_len: 1, kv_len: 8192, window: 1024");

        assertThat(decode.bytes(Channel.HBM_READ)).isEqualTo(1024 * TOKEN_BYTES + QUERY_BYTES);
    }

    @Test
    void anInt8CacheIsHalfTheBytesAndTheVectorCoresReadIt() {
        String keys = GQA + "batch: 12, q_len: 1, kv_len: 2048";
        KernelResult narrow = attention(keys + ", dtype_kv: int8");

        assertThat(narrow.bytes(Channel.HBM_READ)).isEqualTo(12 * (2048 * TOKEN_BYTES / 2 + QUERY_BYTES));
        assertThat(narrow.pipe(PipeKind.VECTOR_MTE2).busyUs())
                .isGreaterThan(5 * attention(keys).pipe(PipeKind.VECTOR_MTE2).busyUs());
    }

    @Test
    void anUnequalBatchReadsEachCacheOnceInWhateverOrderItIsListed() {
        KernelResult mixed = attention(GQA + "causal: true, q_lens: [1, 256, 1], kv_lens: [4096, 512, 128]");

        assertThat(mixed.bytes(Channel.HBM_READ)).isEqualTo((4096 + 512 + 128) * TOKEN_BYTES + 258 * QUERY_BYTES);
        assertThat(attention(GQA + "causal: true, q_lens: [1, 1, 256], kv_lens: [128, 4096, 512]")
                        .timeUs())
                .isEqualTo(mixed.timeUs());
    }

    @Test
    void aListOfEqualLengthsIsABatch() {
        assertThat(attention(GQA + "q_len: 1, kv_lens: [700, 700, 700]").timeUs())
                .isEqualTo(attention(GQA + "q_len: 1, kv_len: 700, batch: 3").timeUs());
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ascend910B2", "Ascend950PR"})
    void theBackwardPassHasFiveProductsForTheForwardTwo(String chip) {
        String keys = GQA + "q_len: 1024, backward: ";
        double product = 8.0 * 1024 * 1024 * 128;

        assertThat(attention(keys + false, "chip=" + chip).macs()).isEqualTo(2 * product);
        assertThat(attention(keys + true, "chip=" + chip).macs()).isEqualTo(5 * product);
    }
}
