package aicsim.llm;

import aicsim.hardware.chip.Presets;
import aicsim.input.KeyValues;
import aicsim.kernel.collective.Interconnect;
import aicsim.op.Ops;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The insides of some config.json files, with the sizes on the models' Hugging Face pages, and a folder to read them from. */
record Models(Path folder) {
    static final Precision.Given AS_STORED = new Precision.Given(Optional.empty(), Optional.empty(), Optional.empty());

    static final String LLAMA_3_8B = """
            "model_type": "llama", "num_hidden_layers": 32, "hidden_size": 4096, "intermediate_size": 14336,
            "num_attention_heads": 32, "num_key_value_heads": 8, "vocab_size": 128256, "rope_scaling": null""";
    static final String QWEN_2_5_7B = """
            "model_type": "qwen2", "num_hidden_layers": 28, "hidden_size": 3584, "intermediate_size": 18944,
            "num_attention_heads": 28, "num_key_value_heads": 4, "vocab_size": 152064""";
    static final String QWEN_3_SMALL = """
            "model_type": "qwen3", "num_hidden_layers": 28, "hidden_size": 1024, "intermediate_size": 3072,
            "num_attention_heads": 16, "num_key_value_heads": 8, "head_dim": 128, "vocab_size": 151936,
            "tie_word_embeddings": true""";
    static final String QWEN_3_30B = """
            "model_type": "qwen3_moe", "num_hidden_layers": 48, "hidden_size": 2048, "intermediate_size": 6144,
            "num_attention_heads": 32, "num_key_value_heads": 4, "head_dim": 128, "vocab_size": 151936,
            "num_experts": 128, "num_experts_per_tok": 8, "moe_intermediate_size": 768, "mlp_only_layers": []""";
    static final String MIXTRAL = """
            "model_type": "mixtral", "num_hidden_layers": 32, "hidden_size": 4096, "intermediate_size": 14336,
            "num_attention_heads": 32, "num_key_value_heads": 8, "vocab_size": 32000, "num_local_experts": 8,
            "num_experts_per_tok": 2""";
    static final String DEEPSEEK_V2_LITE = """
            "model_type": "deepseek_v2", "num_hidden_layers": 27, "hidden_size": 2048, "intermediate_size": 10944,
            "num_attention_heads": 16, "vocab_size": 102400, "q_lora_rank": null, "kv_lora_rank": 512,
            "qk_nope_head_dim": 128, "qk_rope_head_dim": 64, "v_head_dim": 128, "n_routed_experts": 64,
            "n_shared_experts": 2, "num_experts_per_tok": 6, "moe_intermediate_size": 1408, "first_k_dense_replace": 1""";
    static final String DEEPSEEK_V3 = """
            "model_type": "deepseek_v3", "num_hidden_layers": 61, "hidden_size": 7168, "intermediate_size": 18432,
            "num_attention_heads": 128, "vocab_size": 129280, "q_lora_rank": 1536, "kv_lora_rank": 512,
            "qk_nope_head_dim": 128, "qk_rope_head_dim": 64, "v_head_dim": 128, "n_routed_experts": 256,
            "n_shared_experts": 1, "num_experts_per_tok": 8, "moe_intermediate_size": 2048, "first_k_dense_replace": 3,
            "quantization_config": {"quant_method": "fp8"}""";
    static final KeyValues LINK = KeyValues.of(Interconnect.LINK_BW, 100e9);

    static final String GPT_OSS_20B = """
            "model_type": "gpt_oss", "num_hidden_layers": 24, "hidden_size": 2880, "intermediate_size": 2880,
            "num_attention_heads": 64, "num_key_value_heads": 8, "head_dim": 64, "vocab_size": 201088,
            "attention_bias": true, "num_local_experts": 32, "num_experts_per_tok": 4, "sliding_window": 128,""" + layerTypes(12, 1);
    static final String GEMMA_4_31B = """
            "model_type": "gemma4_text", "num_hidden_layers": 60, "hidden_size": 5376, "intermediate_size": 21504,
            "num_attention_heads": 32, "num_key_value_heads": 16, "head_dim": 256, "vocab_size": 262144,
            "num_global_key_value_heads": 4, "global_head_dim": 512, "attention_k_eq_v": true,
            "num_kv_shared_layers": 0, "sliding_window": 1024,""" + layerTypes(10, 5);

    private static String layerTypes(int periods, int sliding) {
        String period = "\"sliding_attention\", ".repeat(sliding) + "\"full_attention\"";
        return "\"layer_types\": [" + (period + ", ").repeat(periods - 1) + period + "]";
    }

    static Deployment decode(int tensorRanks, int expertRanks, int tokens, int context) {
        return Deployment.of(tensorRanks, expertRanks, true, tokens, context, LINK);
    }

    /** The keys of a kernel of the commonest layer. */
    static String kernel(Rank rank, String name) {
        return kernel(rank.layers().get(0), name);
    }

    static String kernel(Layer layer, String name) {
        return layer.kernels().stream()
                .map(KeyValues::toPlain)
                .filter(keys -> name.equals(keys.get("name")))
                .findFirst()
                .orElseThrow()
                .toString();
    }

    static String names(Layer layer) {
        return String.join(
                " ", layer.kernels().stream().map(keys -> keys.get(Ops.NAME)).toList());
    }

    Rank rank(String text, Deployment deployment) {
        return rank(text, deployment, AS_STORED, "Ascend950DT");
    }

    Rank rank(String text, Deployment deployment, Precision.Given given, String chip) {
        ConfigFile config = config(text);
        return new Rank(
                "config.json",
                config.model(),
                deployment,
                new Precision(config, given),
                Optional.empty(),
                Presets.get(chip));
    }

    ConfigFile config(String text) {
        return new ConfigFile(write("config.json", text));
    }

    /** Single quotes stand for double ones. */
    Path write(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), "{" + text.replace('\'', '"') + "}");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
