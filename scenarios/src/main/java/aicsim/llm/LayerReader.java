package aicsim.llm;

import aicsim.input.Fields;
import aicsim.input.Value;
import aicsim.llm.GroupedHeads.Trait;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads what each layer of a text model is made of. Some of that is not written down, and follows from its type. */
final class LayerReader {
    private static final int MAX_COUNT = 4096;
    private static final int MAX_WIDTH = 1 << 24;

    private final Fields config;
    private final String type;
    private final Set<Integer> denseLayers;

    LayerReader(Fields config, String type) {
        this.config = config;
        this.type = type;
        this.denseLayers = config.get("mlp_only_layers").stream()
                .flatMap(list -> list.asList().stream())
                .map(layer -> layer.asInt(0, MAX_COUNT))
                .collect(Collectors.toSet());
    }

    int layers() {
        return count("num_hidden_layers");
    }

    int hidden() {
        return width("hidden_size");
    }

    int width(String key) {
        return config.require(key).asInt(1, MAX_WIDTH);
    }

    DecoderLayer layer(int index) {
        boolean slides = slides(index);
        return new DecoderLayer(
                config.has("kv_lora_rank") ? latentHeads() : groupedHeads(slides),
                slides ? config.require("sliding_window").asInt(1, Integer.MAX_VALUE) : DecoderLayer.NO_WINDOW,
                is("gemma[234].*"),
                experts().filter(any -> hasExperts(index)).orElseGet(() -> new Mlp(width("intermediate_size"))));
    }

    private boolean slides(int index) {
        Optional<Value> listed = config.get("layer_types").map(list -> entry(list, index));
        if (listed.isPresent()) {
            return switch (listed.get().asText()) {
                case "full_attention", "attention" -> false;
                case "sliding_attention" -> true;
                default -> throw listed.get().error(listed.get().asText().replace('_', ' ') + " is not modelled");
            };
        }
        if (config.integer("sliding_window", -1, Integer.MAX_VALUE).orElse(0) <= 0
                || !config.flag("use_sliding_window").orElse(!is("qwen.*"))) {
            return false;
        }
        if (config.has("hybrid_layer_pattern")) {
            return entry(config.require("hybrid_layer_pattern"), index).asInt(0, 1) == 1;
        }
        // The last layer of each period sees everything. Qwen's first layers all do.
        int period = config.integer("sliding_window_pattern", 1, MAX_COUNT)
                .orElse(is("gemma2") ? 2 : is("gemma3.*") ? 6 : Integer.MAX_VALUE);
        return (index + 1) % period != 0
                && index >= config.integer("max_window_layers", 0, MAX_COUNT).orElse(0);
    }

    private Heads groupedHeads(boolean slides) {
        int heads = count("num_attention_heads");
        String kvHeadsKey = slides
                ? either("swa_num_key_value_heads", "num_key_value_heads")
                : either("num_global_key_value_heads", "num_key_value_heads");
        int kvHeads = config.integer(kvHeadsKey, 1, MAX_COUNT).orElse(heads);
        if (heads % kvHeads != 0) {
            throw config.error(kvHeadsKey, kvHeads + " does not divide the " + heads + " heads");
        }
        String headDimKey = either(slides ? "swa_head_dim" : "global_head_dim", "head_dim");
        if (!config.has(headDimKey) && hidden() % heads != 0) {
            throw config.error(headDimKey, "is required, as " + heads + " heads do not divide hidden_size");
        }
        Set<Trait> traits = EnumSet.allOf(Trait.class);
        traits.removeIf(trait -> !has(trait, slides));
        return new GroupedHeads(
                heads, kvHeads, config.integer(headDimKey, 1, MAX_WIDTH).orElse(hidden() / heads), traits);
    }

    private boolean has(Trait trait, boolean slides) {
        return switch (trait) {
            case QKV_BIASES -> config.flag("attention_bias").orElse(is("qwen2.*"));
            case OUTPUT_BIAS -> config.flag("attention_bias").orElse(false) && !is("(qwen2|glm).*");
            case QK_NORMS -> config.flag("use_qk_norm").orElse(is("(qwen3|gemma[34]).*"));
            case SINKS -> is("gpt_oss");
            case VALUES_ARE_KEYS -> !slides && config.flag("attention_k_eq_v").orElse(false);
        };
    }

    private Heads latentHeads() {
        return new LatentHeads(
                count("num_attention_heads"),
                config.integer("q_lora_rank", 0, MAX_WIDTH).orElse(0),
                width("kv_lora_rank"),
                width("qk_nope_head_dim"),
                width("qk_rope_head_dim"),
                width("v_head_dim"));
    }

    private Optional<FeedForward> experts() {
        String perTokenKey = either("top_k_experts", "num_experts_per_tok");
        int count = config.integer(either("n_routed_experts", "num_local_experts", "num_experts"), 0, MAX_COUNT)
                .orElse(0);
        if (count == 0
                && config.has("moe_intermediate_size")
                && config.integer(perTokenKey, 0, MAX_COUNT).orElse(0) > 0) {
            throw config.error("num_experts", "is required with " + perTokenKey);
        }
        Optional<Boolean> besideMlp = config.flag("enable_moe_block");
        if (count == 0 || !besideMlp.orElse(true)) {
            return Optional.empty();
        }
        int width = width(either("moe_intermediate_size", "expert_intermediate_size", "intermediate_size"));
        // Gemma's experts run beside its dense MLP, which is thus a shared expert.
        long sharedWidth = besideMlp.isPresent()
                ? width("intermediate_size")
                : config.integer(either("shared_expert_intermediate_size", "shared_intermediate_size"), 0, MAX_WIDTH)
                        .map(Long::valueOf)
                        .orElse((long) width
                                * config.integer("n_shared_experts", 0, MAX_COUNT)
                                        .orElse(0));
        boolean biasedRouter = is("deepseek_v3|kimi_k2|glm4.*|gpt_oss");
        return Optional.of(new Experts(
                count, config.require(perTokenKey).asInt(1, count), width, sharedWidth, biasedRouter, is("gpt_oss")));
    }

    /** For the period of the layers with experts, DeepSeek numbers the layers from 0 and Qwen from 1. */
    private boolean hasExperts(int index) {
        boolean isDue = config.get("moe_layer_freq")
                .map(frequency -> frequency.isList()
                        ? entry(frequency, index).asInt(0, 1) == 1
                        : index % frequency.asInt(1, MAX_COUNT) == 0)
                .orElse(true);
        return isDue
                && index
                        >= config.integer("first_k_dense_replace", 0, MAX_COUNT).orElse(0)
                && (index + 1)
                                % config.integer("decoder_sparse_step", 1, MAX_COUNT)
                                        .orElse(1)
                        == 0
                && !denseLayers.contains(index);
    }

    /** The list may go on to describe layers for multi-token prediction. */
    private Value entry(Value list, int layer) {
        List<Value> entries = list.asList();
        if (entries.size() < layers()) {
            throw list.error("has " + entries.size() + " entries, but num_hidden_layers is " + layers());
        }
        return entries.get(layer);
    }

    /** The first of the keys that the file has, or else the last. */
    private String either(String... keys) {
        return Stream.of(keys).filter(config::has).findFirst().orElse(keys[keys.length - 1]);
    }

    private boolean is(String types) {
        return type.matches(types);
    }

    private int count(String key) {
        return config.require(key).asInt(1, MAX_COUNT);
    }
}
