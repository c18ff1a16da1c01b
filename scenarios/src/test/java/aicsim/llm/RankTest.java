package aicsim.llm;

import static aicsim.llm.Models.DEEPSEEK_V2_LITE;
import static aicsim.llm.Models.DEEPSEEK_V3;
import static aicsim.llm.Models.GEMMA_4_31B;
import static aicsim.llm.Models.GPT_OSS_20B;
import static aicsim.llm.Models.LINK;
import static aicsim.llm.Models.LLAMA_3_8B;
import static aicsim.llm.Models.MIXTRAL;
import static aicsim.llm.Models.QWEN_3_30B;
import static aicsim.llm.Models.QWEN_3_SMALL;
import static aicsim.llm.Models.decode;
import static aicsim.llm.Models.kernel;
import static aicsim.llm.Models.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankTest {
    private Models models;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        models = new Models(folder);
    }

    @Test
    void theKernelsOfOneRankHoldEveryWeight() {
        for (String text : List.of(LLAMA_3_8B, QWEN_3_SMALL, MIXTRAL, QWEN_3_30B, DEEPSEEK_V2_LITE)) {
            for (boolean isDecode : List.of(true, false)) {
                Rank rank = models.rank(text, Deployment.of(1, 1, isDecode, 8, 8, LINK));

                // The rest are the norms.
                assertThat(rank.weightBytes(rank.layers()) / 2)
                        .isCloseTo(rank.model().parameters(), withinPercentage(0.02));
            }
        }
    }

    @Test
    void tensorParallelismCutsHeadsAndColumns() {
        Rank rank = models.rank(LLAMA_3_8B, decode(4, 1, 16, 1000));

        assertThat(kernel(rank, "qkv_proj")).contains("m=16, n=1536, k=4096").doesNotContain("tensor_b");
        assertThat(kernel(rank, "attention"))
                .contains("batch=16, q_len=1, kv_len=1000, heads=8, kv_heads=2", "page_tokens=128");
        assertThat(kernel(rank, "gate_up_proj")).contains("m=16, n=7168, k=4096");
        assertThat(kernel(rank, "down_proj")).contains("m=16, n=4096, k=3584", "tensor_a=swiglu");
        assertThat(kernel(rank, "mlp_all_reduce")).contains("bytes=131072, ranks=4");
        // The well-known 128 KiB a token, over four ranks.
        assertThat(rank.cacheBytes()).isEqualTo(16 * 1000 * 32768.0);
    }

    @Test
    void headDimIsHonouredAndScarceKvHeadsAreCopied() {
        Rank rank = models.rank(QWEN_3_30B, Deployment.of(8, 1, false, 512, 256, LINK));

        assertThat(kernel(rank, "qkv_proj")).contains("m=512, n=768, k=2048");
        assertThat(kernel(rank, "attention"))
                .contains("batch=2, q_len=256, kv_len=256, heads=4, kv_heads=1", "causal=true")
                .doesNotContain("page_tokens");
        assertThat(kernel(rank, "experts_down_proj")).contains("m=4096, n=2048, k=96");
    }

    @Test
    void latentAttentionIsAbsorbedOnlyInDecode() {
        Rank decode = models.rank(DEEPSEEK_V3, decode(1, 1, 4, 64));
        Rank prefill = models.rank(DEEPSEEK_V3, Deployment.of(1, 1, false, 16, 64, LINK));

        assertThat(kernel(decode, "qkv_a_proj")).contains("n=2112, k=7168, dtype=fp8");
        assertThat(kernel(decode, "q_b_proj")).contains("n=24576, k=1536");
        assertThat(kernel(decode, "attention")).contains("kv_heads=1", "head_dim=576, v_head_dim=512, latent=true");
        assertThat(kernel(decode, "o_proj")).contains("n=7168, k=16384");
        assertThat(kernel(prefill, "kv_b_proj")).contains("m=64, n=32768, k=512");
        assertThat(kernel(prefill, "attention")).contains("q_len=16, kv_len=64", "head_dim=192, v_head_dim=128");
        assertThat(decode.layers()).extracting(Layer::count).containsExactly(58, 3, 1);
    }

    @Test
    void oneTokenReadsOnlyItsOwnExperts() {
        assertThat(kernel(models.rank(MIXTRAL, decode(1, 1, 1, 64)), "experts_gate_up_proj"))
                .contains("n=28672, k=4096", "group_list=1 1 0 0 0 0 0 0");
    }

    @Test
    void aLayerLaunchesWhatVllmAscendDoes() {
        List<Layer> layers = models.rank(LLAMA_3_8B, decode(2, 1, 4, 64)).layers();

        assertThat(names(layers.get(0)))
                .isEqualTo("input_norm qkv_proj rope cache_write attention o_proj attention_all_reduce "
                        + "post_attention_norm gate_up_proj swiglu down_proj mlp_all_reduce");
        assertThat(names(layers.get(1)))
                .isEqualTo("embedding embedding_all_reduce final_norm lm_head logits_all_gather sampling");
        // 16 query heads and 4 key heads are rotated, and 4 heads each of K and V are cached.
        assertThat(kernel(layers.get(0), "rope")).contains("m=4, n=2560");
        assertThat(kernel(layers.get(0), "cache_write")).contains("m=4, n=1024");
    }

    @Test
    void aNormQuantisesForItsProjectionWhoseWeightsAreInNz() {
        Rank rank = models.rank(LLAMA_3_8B + ", 'quantize': 'w8a8'", decode(1, 1, 4, 64));

        assertThat(names(rank.layers().get(0)))
                .isEqualTo("input_norm qkv_proj rope cache_write attention o_proj_quant o_proj "
                        + "post_attention_norm gate_up_proj swiglu down_proj_quant down_proj");
        assertThat(kernel(rank, "input_norm")).contains("fn=add_rms_norm_quant");
        assertThat(kernel(rank, "o_proj_quant")).contains("fn=static_quant");
        assertThat(kernel(rank, "qkv_proj")).contains("dtype=int8", "format_b=nz");
        assertThat(kernel(rank.layers().get(1), "lm_head"))
                .contains("dtype=bf16")
                .doesNotContain("nz");
    }

    @ParameterizedTest
    @CsvSource({
        "Ascend910_9382, 2, 4, 64, dispatch experts_gate_up_proj experts_swiglu experts_down_proj combine mlp_all_gather",
        "Ascend910B2, 8, 16, 64, dispatch experts_gate_up_proj experts_swiglu experts_down_proj combine mlp_all_gather",
        "Ascend910_9382, 4, 4, 1024, permute dispatch experts_gate_up_proj experts_swiglu experts_down_proj combine unpermute mlp_all_gather",
        "Ascend910_9382, 4, 1, 64, permute experts_gate_up_proj experts_swiglu experts_down_proj unpermute mlp_all_reduce",
        "Ascend910B2, 4, 8, 64, permute experts_gate_up_proj experts_swiglu experts_down_proj unpermute tokens_reduce_scatter mlp_all_reduce"
    })
    void tokensReachTheirExpertsAsTheLinksAndTheStepAllow(String chip, int tp, int ep, int tokens, String kernels) {
        Rank rank = models.rank(QWEN_3_30B, decode(tp, ep, tokens, 64), Models.AS_STORED, chip);

        assertThat(names(rank.layers().get(0))).endsWith("router gating " + kernels);
    }

    @Test
    void expertParallelismGathersTheTokensOfEveryGroup() {
        // Two groups of 64 tokens pick two experts each: 256 rows over four ranks.
        Rank rank = models.rank(MIXTRAL, decode(2, 4, 64, 64));

        assertThat(kernel(rank, "router")).contains("m=32, n=8");
        assertThat(kernel(rank, "dispatch")).contains("tokens=32, hidden=4096, top_k=2, dtype=bf16, ranks=4");
        assertThat(kernel(rank, "experts_down_proj")).contains("m=64, n=4096, k=14336", "group_list=32 32,");
    }

    @Test
    void tokensGoOutInInt8AndComeBackIn16Bits() {
        String w8a8 = MIXTRAL + ", 'quantize': 'w8a8_dynamic'";
        Rank small = models.rank(w8a8, decode(2, 4, 64, 64));
        Rank large = models.rank(w8a8, decode(2, 4, 1024, 64));

        assertThat(kernel(small, "dispatch")).contains("dtype=int8");
        assertThat(kernel(small, "combine")).contains("dtype=bf16");
        assertThat(kernel(small, "experts_gate_up_proj")).contains("epilogue=swiglu", "dtype_out=int8");
        assertThat(names(small.layers().get(0))).contains("dispatch experts_gate_up_proj experts_down_proj combine");
        assertThat(kernel(large, "dispatch")).contains("bytes=" + 1024 * 4096 + ",");
        assertThat(kernel(large, "combine")).contains("bytes=" + 1024 * 4096 * 2 + ",");
    }

    @Test
    void aSlidingLayerCachesOnlyItsWindow() {
        Rank gemma = models.rank(GEMMA_4_31B, decode(1, 1, 1, 32768));

        assertThat(gemma.cacheBytes()).isEqualTo(4.0 * (50 * 16 * 256 * 1024 + 10 * 4 * 512 * 32768));
        assertThat(kernel(gemma, "attention")).contains("kv_heads=16, head_dim=256", "window=1024");
        assertThat(kernel(gemma.layers().get(1), "attention"))
                .contains("kv_heads=4, head_dim=512")
                .doesNotContain("window");
        assertThat(models.rank(GPT_OSS_20B, decode(1, 1, 1, 100)).cacheBytes()).isEqualTo(24 * 4 * 8 * 64 * 100.0);
    }

    @Test
    void ranksThatCannotShareTheHeadsAreRefused() {
        assertThatThrownBy(() -> models.rank(LLAMA_3_8B, decode(3, 1, 1, 8)).layers())
                .hasMessageContaining("32 attention heads");
    }
}
