package aicsim.kernel.attention;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import aicsim.Scenarios;
import aicsim.hardware.memory.Channel;
import aicsim.input.InputException;
import aicsim.result.KernelResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AttentionTest {
    private static KernelResult attention(String keys, String... settings) {
        return Scenarios.kernel("op: attention, " + keys, settings);
    }

    private static KernelResult tuned(String keys, String... settings) {
        return attention("implementation: tuned, " + keys, settings);
    }

    @Test
    void prefillKeepsCubeBusyAndSerialStagesDoNot() {
        String keys = "heads: 1, q_len: 4608, kv_len: 8192, head_dim: 128";
        double floorUs = 36 * 64 * 2 * 512 / 36 / 1650.0;

        assertThat(tuned(keys).timeUs()).isBetween(floorUs, 1.05 * floorUs);
        assertThat(tuned(keys + ", lookahead: 0").timeUs()).isGreaterThan(1.7 * floorUs);
        assertThat(tuned(keys + ", strategy: via_gm").timeUs()).isGreaterThan(1.3 * floorUs);
    }

    @Test
    void aCausalMaskSkipsTheBlocksAboveTheDiagonal() {
        String keys = "heads: 2, q_len: 4608, head_dim: 128, causal: ";
        KernelResult causal = tuned(keys + true);

        assertThat(causal.macs()).isEqualTo(2 * (36 * 37 / 2) * 128.0 * 128 * 256);
        assertThat(causal.cubeFlops()).isEqualTo(2 * 2 * (4608 * 4609 / 2) * 256.0);
        assertThat(causal.timeUs() / tuned(keys + false).timeUs()).isBetween(0.5, 0.56);
    }

    @Test
    void decodeReadsTheCacheOncePerKvHeadAtTheRateOfHbm() {
        KernelResult decode = tuned("batch: 9, heads: 32, kv_heads: 8, q_len: 1, kv_len: 8192, head_dim: 128");
        double cache = 9 * 8 * 8192 * 256 * 2.0;

        assertThat(decode.bytes(Channel.L2_READ)).isEqualTo(cache + 9 * 32 * 128 * 2);
        assertThat(decode.timeUs()).isBetween(cache / 4e6, 1.05 * cache / 4e6);
        assertThat(decode.bottleneck().bound()).isEqualTo("hbm");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ascend950DT", "Ascend910B2"})
    void latentValuesComeWithTheKeys(String chip) {
        KernelResult decode = tuned(
                "batch: 4, heads: 128, kv_heads: 1, q_len: 1, kv_len: 4096, head_dim: 576, v_head_dim: 512",
                "chip=" + chip);

        assertThat(decode.bytes(Channel.HBM_READ)).isEqualTo(4 * (4096 + 128) * 576 * 2);
        assertThat(decode.macs()).isEqualTo(4 * 128 * 4096 * (576 + 512.0));
    }

    @Test
    void splittingTheKeysPutsIdleCoresToWork() {
        String keys = "heads: 8, kv_heads: 2, q_len: 1, kv_len: 65536, head_dim: 128";
        KernelResult split = tuned(keys);

        assertThat(split.description().tiling()).containsEntry("split_kv", 18);
        assertThat(split.description().reason()).contains("only 2 of 36 cores");
        assertThat(split.timeUs()).isLessThan(tuned(keys + ", split_kv: 1").timeUs() / 8);
    }

    @Test
    void decodeSplitsTheKeysToEvenOutAPartlyFilledRound() {
        String keys = "batch: 5, heads: 32, kv_heads: 8, q_len: 1, kv_len: 32768, head_dim: 128";
        double cacheUs = 5 * 8 * 32768 * 256 * 2 / 4e6;
        KernelResult split = tuned(keys);

        assertThat(split.description().reason()).contains("only 4 of 36 cores in the last round");
        assertThat(split.timeUs()).isBetween(cacheUs, 1.06 * cacheUs);
        assertThat(tuned(keys + ", split_kv: 1").timeUs()).isGreaterThan(1.3 * cacheUs);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "kv_heads: 3 | Ascend950DT | 3 does not divide the 8 heads",
                "kv_len: 100, causal: true | Ascend950DT | must be at least q_len",
                "block_q: 256, block_kv: 128 | Ascend950DT | UB overflows with blocks of 256 queries and 128 keys: it needs 384 KiB",
                "block_kv: 1024 | Ascend950DT | L1 overflows",
                "strategy: on_chip | Ascend910B2 | no path between its cube and vector cores",
                "dtype: fp8 | Ascend910B2 | has no fp8",
                "dtype: mxfp4 | Ascend950DT | not modelled",
                "batch: 1e9 | Ascend950DT | past the limit",
                "q_lens: [1, 2] | Ascend950DT | takes the place of q_len",
                "kv_lens: [] | Ascend950DT | must list from 1 to 65536 sequences, not 0",
                "kv_lens: [600, 0] | Ascend950DT | kv_lens",
                "kv_lens: [600, 700], batch: 3 | Ascend950DT | is 3, but kv_lens lists 2",
                "kv_lens: [600, 100], causal: true | Ascend950DT | must be at least q_len",
                "window: 64, causal: false | Ascend950DT | needs a causal mask",
                "dtype_kv: fp32 | Ascend950DT | must be bf16, or a narrower type",
                "backward: true, page_tokens: 128 | Ascend950DT | the backward pass has plain keys and values",
                "backward: true, dtype_kv: int8 | Ascend950DT | the backward pass has plain keys and values"
            })
    void refuses(String keys, String chip, String cause) {
        assertThatThrownBy(() -> attention("heads: 8, q_len: 512, head_dim: 128, " + keys, "chip=" + chip))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }
}
