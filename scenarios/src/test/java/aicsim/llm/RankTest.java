package aicsim.llm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Presets;
import aicsim.input.KeyValues;
import aicsim.kernel.collective.Interconnect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sizes of the models are those on their Hugging Face pages. */
class RankTest {
    private static final String LLAMA_3_8B = """
            "model_type": "llama", "num_hidden_layers": 32, "hidden_size": 4096, "intermediate_size": 14336,
            "num_attention_heads": 32, "num_key_value_heads": 8, "vocab_size": 128256, "rope_scaling": null""";
    private static final String QWEN_2_5_7B = """
            "model_type": "qwen2", "num_hidden_layers": 28, "hidden_size": 3584, "intermediate_size": 18944,
            "num_attention_heads": 28, "num_key_value_heads": 4, "vocab_size": 152064""";
    private static final String QWEN_3_SMALL = """
            "model_type": "qwen3", "num_hidden_layers": 28, "hidden_size": 1024, "intermediate_size": 3072,
            "num_attention_heads": 16, "num_key_value_heads": 8, "head_dim": 128, "vocab_size": 151936,
            "tie_word_embeddings": true""";
    private static final String QWEN_3_30B = """
            "model_type": "qwen3_moe", "num_hidden_layers": 48, "hidden_size": 2048, "intermediate_size": 6144,
            "num_attention_heads": 32, "num_key_value_heads": 4, "head_dim": 128, "vocab_size": 151936,
            "num_experts": 128, "num_experts_per_tok": 8, "moe_intermediate_size": 768, "mlp_only_layers": []""";
    private static final String MIXTRAL = """
            "model_type": "mixtral", "num_hidden_layers": 32, "hidden_size": 4096, "intermediate_size": 14336,
            "num_attention_heads": 32, "num_key_value_heads": 8, "vocab_size": 32000, "num_local_experts": 8,
            "num_experts_per_tok": 2""";
    private static final String DEEPSEEK_V2_LITE = """
            "model_type": "deepseek_v2", "num_hidden_layers": 27, "hidden_size": 2048, "intermediate_size": 10944,
            "num_attention_heads": 16, "vocab_size": 102400, "q_lora_rank": null, "kv_lora_rank": 512,
            "qk_nope_head_dim": 128, "qk_rope_head_dim": 64, "v_head_dim": 128, "n_routed_experts": 64,
            "n_shared_experts": 2, "num_experts_per_tok": 6, "moe_intermediate_size": 1408, "first_k_dense_replace": 1""";
    private static final String DEEPSEEK_V3 = """
            "model_type": "deepseek_v3", "num_hidden_layers": 61, "hidden_size": 7168, "intermediate_size": 18432,
            "num_attention_heads": 128, "vocab_size": 129280, "q_lora_rank": 1536, "kv_lora_rank": 512,
            "qk_nope_head_dim": 128, "qk_rope_head_dim": 64, "v_head_dim": 128, "n_routed_experts": 256,
            "n_shared_experts": 1, "num_experts_per_tok": 8, "moe_intermediate_size": 2048, "first_k_dense_replace": 3,
            "quantization_config": {"quant_method": "fp8"}""";
    private static final KeyValues LINK = KeyValues.of(Interconnect.LINK_BW, 100e9);

    @TempDir
    private Path folder;

    @Test
    void parametersAreThosePublished() throws IOException {
        assertThat(config(LLAMA_3_8B).model().parameters()).isEqualTo(8_030_261_248.0);
        assertThat(config(QWEN_2_5_7B).model().parameters()).isEqualTo(7_615_616_512.0);
        assertThat(config(MIXTRAL).model().parameters()).isEqualTo(46_702_792_704.0);
        assertThat(config(DEEPSEEK_V2_LITE).model().parameters()).isEqualTo(15_706_484_224.0);
        assertThat(config(QWEN_3_SMALL).model().parameters()).isCloseTo(0.596e9, within(0.0005e9));
        assertThat(config(QWEN_3_30B).model().parameters()).isCloseTo(30.5e9, within(0.05e9));
        assertThat(config(DEEPSEEK_V3).model().parameters()).isCloseTo(671e9, within(0.5e9));

        assertThat(config(MIXTRAL).model().activeParameters()).isCloseTo(12.9e9, within(0.05e9));
        assertThat(config(QWEN_3_30B).model().activeParameters()).isCloseTo(3.3e9, within(0.1e9));
        assertThat(config(DEEPSEEK_V3).model().activeParameters()).isCloseTo(37e9, within(1e9));
    }

    @Test
    void theKernelsOfOneRankHoldEveryWeight() throws IOException {
        for (String text : List.of(LLAMA_3_8B, QWEN_3_SMALL, MIXTRAL, QWEN_3_30B, DEEPSEEK_V2_LITE)) {
            for (boolean isDecode : List.of(true, false)) {
                Rank rank = rank(text, Deployment.of(1, 1, isDecode, 8, 8, LINK));

                // The rest are the norms.
                assertThat(rank.weightBytes(rank.layers()) / 2)
                        .isCloseTo(rank.model().parameters(), withinPercentage(0.02));
            }
        }
    }

    @Test
    void tensorParallelismCutsHeadsAndColumns() throws IOException {
        Rank rank = rank(LLAMA_3_8B, Deployment.of(4, 1, true, 16, 1000, LINK));

        assertThat(kernel(rank, "qkv_proj")).contains("m=16, n=1536, k=4096").doesNotContain("tensor_b");
        assertThat(kernel(rank, "attention")).contains("batch=16, heads=8, kv_heads=2, q_len=1, kv_len=1000");
        assertThat(kernel(rank, "gate_up_proj")).contains("m=16, n=7168, k=4096");
        assertThat(kernel(rank, "down_proj")).contains("m=16, n=4096, k=3584", "tensor_a=swiglu");
        assertThat(kernel(rank, "mlp_all_reduce")).contains("bytes=131072, ranks=4");
        // The well-known 128 KiB a token, over four ranks.
        assertThat(rank.cacheBytes()).isEqualTo(16 * 1000 * 32768.0);
    }

    @Test
    void headDimIsHonouredAndScarceKvHeadsAreCopied() throws IOException {
        Rank rank = rank(QWEN_3_30B, Deployment.of(8, 1, false, 512, 256, LINK));

        assertThat(kernel(rank, "qkv_proj")).contains("m=512, n=768, k=2048");
        assertThat(kernel(rank, "attention")).contains("batch=2, heads=4, kv_heads=1, q_len=256", "causal=true");
        assertThat(kernel(rank, "experts_down_proj")).contains("m=4096, n=2048, k=96");
    }

    @Test
    void latentAttentionIsAbsorbedOnlyInDecode() throws IOException {
        Rank decode = rank(DEEPSEEK_V3, Deployment.of(1, 1, true, 4, 64, LINK));
        Rank prefill = rank(DEEPSEEK_V3, Deployment.of(1, 1, false, 16, 64, LINK));

        assertThat(kernel(decode, "qkv_a_proj")).contains("n=2112, k=7168, dtype=fp8");
        assertThat(kernel(decode, "q_b_proj")).contains("n=24576, k=1536");
        assertThat(kernel(decode, "attention")).contains("kv_heads=1", "head_dim=576, v_head_dim=512, latent=true");
        assertThat(kernel(decode, "o_proj")).contains("n=7168, k=16384");
        assertThat(kernel(prefill, "kv_b_proj")).contains("m=64, n=32768, k=512");
        assertThat(kernel(prefill, "attention")).contains("q_len=16, kv_len=64, head_dim=192, v_head_dim=128");
        assertThat(decode.layers()).extracting(Layer::count).containsExactly(58, 3, 1);
    }

    @Test
    void oneTokenReadsOnlyItsOwnExperts() throws IOException {
        assertThat(kernel(rank(MIXTRAL, Deployment.of(1, 1, true, 1, 64, LINK)), "experts_gate_up_proj"))
                .contains("n=28672, k=4096, group_list=1 1 0 0 0 0 0 0");
    }

    @Test
    void expertParallelismGathersTheTokensOfEveryGroup() throws IOException {
        // Two groups of 64 tokens pick two experts each: 256 rows over four ranks.
        Rank rank = rank(MIXTRAL, Deployment.of(2, 4, true, 64, 64, LINK));

        assertThat(kernel(rank, "router")).contains("m=32, n=8");
        assertThat(kernel(rank, "dispatch")).contains("bytes=" + 64 * 4096 * 2 + ", ranks=4");
        assertThat(kernel(rank, "experts_down_proj")).contains("m=64, n=4096, k=14336, group_list=32 32,");
    }

    @Test
    void aNestedTextModelIsReadWithTheKeysBesideIt() throws IOException {
        ConfigFile nested = config("\"dtype\": \"float16\", \"vision_config\": {\"hidden_size\": 8}, \"text_config\": {"
                + QWEN_2_5_7B + "}");

        assertThat(nested.model()).isEqualTo(config(QWEN_2_5_7B).model());
        assertThat(nested.precision(Optional.empty(), Optional.empty()).weights())
                .isEqualTo(DataType.FP16);
    }

    @Test
    void whatWouldComeOutWrongIsRefusedOrWarnedOf() throws IOException {
        Deployment three = Deployment.of(3, 1, true, 1, 8, LINK);

        assertThatThrownBy(() -> rank(LLAMA_3_8B, three).layers()).hasMessageContaining("32 attention heads");
        assertThatThrownBy(() -> config(DEEPSEEK_V3 + ", \"index_topk\": 2048"))
                .hasMessageContaining("sparse attention");
        assertThatThrownBy(() -> rank(LLAMA_3_8B + ", \"quantization_config\": {\"quant_method\": \"new\"}", three))
                .hasMessageContaining("give --dtype");
        assertThat(config(MIXTRAL + ", \"sliding_window\": 4096").warnings(8192))
                .singleElement()
                .asString()
                .contains("sliding_window");
        assertThat(config(MIXTRAL.replace("mixtral", "other")).warnings(8))
                .singleElement()
                .asString()
                .contains("'other'");
    }

    private static String kernel(Rank rank, String name) {
        return rank.layers().get(0).kernels().stream()
                .map(KeyValues::toPlain)
                .filter(keys -> name.equals(keys.get("name")))
                .findFirst()
                .orElseThrow()
                .toString();
    }

    private Rank rank(String text, Deployment deployment) throws IOException {
        ConfigFile config = config(text);
        return new Rank(
                "config.json",
                config.model(),
                deployment,
                config.precision(Optional.empty(), Optional.empty()),
                Presets.get("Ascend950DT"));
    }

    private ConfigFile config(String text) throws IOException {
        return new ConfigFile(Files.writeString(folder.resolve("config.json"), "{" + text + "}"));
    }
}
