package aicsim.llm;

import aicsim.hardware.chip.DataType;
import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A Hugging Face {@code config.json}. It has many keys that do not bear on time, so unknown ones are no error. */
public final class ConfigFile {
    private static final int MAX_COUNT = 4096;
    private static final int MAX_WIDTH = 1 << 24;
    private static final List<String> NESTINGS = List.of("text_config", "llm_config", "language_config");
    private static final Pattern KNOWN_TYPE =
            Pattern.compile("llama|mistral|mixtral|qwen(2|2_5|3)(_vl)?(_moe)?(_text)?|deepseek(_v[23])?|kimi_k2");

    /** Keys that reveal layers of another architecture, whose time would come out wrong. */
    private static final SortedMap<String, String> NOT_MODELLED = new TreeMap<>(Map.of(
            "linear_num_key_heads", "linear attention",
            "index_topk", "sparse attention",
            "cross_attention_layers", "cross-attention",
            "interleave_moe_layer_step", "Llama 4's chunked attention",
            "hybrid_override_pattern", "a state-space layer",
            "mamba_d_state", "a state-space layer"));

    private final Fields outer;
    private final Fields config;

    public ConfigFile(Path file) {
        this.outer = Documents.read(file).asFields();
        this.config = NESTINGS.stream()
                .flatMap(key -> outer.get(key).stream())
                .map(Value::asFields)
                .findFirst()
                .orElse(outer);
        if (!config.has("hidden_size")) {
            throw config.error(
                    "hidden_size", "is required; expected the config.json of a Llama, Qwen, Mixtral or DeepSeek model");
        }
        NOT_MODELLED.forEach((key, what) -> {
            if (config.has(key)) {
                throw config.error(key, what + " is not modelled");
            }
        });
    }

    public Transformer model() {
        int layers = count("num_hidden_layers");
        int hidden = width("hidden_size");
        Optional<Experts> experts = experts(layers);
        boolean hasDenseLayers = experts.map(Experts::layers).orElse(0) < layers;
        return new Transformer(
                type(),
                layers,
                hidden,
                width("vocab_size"),
                innerOrOuter("tie_word_embeddings").map(Value::asBoolean).orElse(false),
                config.has("kv_lora_rank") ? latentHeads() : groupedHeads(hidden),
                hasDenseLayers ? width("intermediate_size") : 0,
                experts);
    }

    /** The file's types, unless the caller gives those of the projections. */
    public Precision precision(Optional<DataType> inputs, Optional<DataType> weights) {
        Precision stored = Precision.of(innerOrOuter("torch_dtype")
                .or(() -> innerOrOuter("dtype"))
                .map(DataType::read)
                .orElse(DataType.BF16));
        if (inputs.isEmpty() && weights.isEmpty()) {
            return innerOrOuter("quantization_config")
                    .map(scheme -> quantised(stored, scheme.asFields()))
                    .orElse(stored);
        }
        Precision given = inputs.map(stored::multiplyingIn).orElse(stored);
        return weights.map(given::withWeights).orElse(given);
    }

    /** What the file has that may make the result wrong at this length of context. */
    public List<String> warnings(int context) {
        List<String> warnings = new ArrayList<>();
        if (!KNOWN_TYPE.matcher(type()).matches()) {
            warnings.add(
                    "model_type " + Names.quote(type()) + " is not known; its layers are taken to be like Llama's");
        }
        if (config.flag("use_sliding_window").orElse(true)) {
            config.integer("sliding_window", 0, Integer.MAX_VALUE)
                    .filter(window -> window > 0 && window < context)
                    .ifPresent(window -> warnings.add(
                            "sliding_window is " + window + ", but attention is simulated over the whole context"));
        }
        return warnings;
    }

    private static Precision quantised(Precision stored, Fields scheme) {
        String method = Names.lower(scheme.text("quant_method").orElse(""));
        int bits = scheme.integer("bits", 1, Short.SIZE).orElse(0);
        if (method.equals("fp8")) {
            return stored.multiplyingIn(DataType.FP8);
        }
        if (List.of("awq", "gptq").contains(method) && (bits == 4 || bits == 8)) {
            return stored.withWeights(bits == 4 ? DataType.INT4 : DataType.INT8);
        }
        throw scheme.error(
                "quant_method",
                "the types of " + Names.quote(method) + " are not known; give --dtype or --weight-dtype");
    }

    private Heads groupedHeads(int hidden) {
        int heads = count("num_attention_heads");
        int kvHeads = config.integer("num_key_value_heads", 1, MAX_COUNT).orElse(heads);
        if (heads % kvHeads != 0) {
            throw config.error("num_key_value_heads", kvHeads + " does not divide the " + heads + " heads");
        }
        if (!config.has("head_dim") && hidden % heads != 0) {
            throw config.error("head_dim", "is required, as " + heads + " heads do not divide hidden_size");
        }
        return new GroupedHeads(
                heads,
                kvHeads,
                config.integer("head_dim", 1, MAX_WIDTH).orElse(hidden / heads),
                config.flag("attention_bias").orElse(type().startsWith("qwen2")));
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

    private Optional<Experts> experts(int layers) {
        int count = Stream.of("n_routed_experts", "num_local_experts", "num_experts")
                .flatMap(key -> config.integer(key, 0, MAX_COUNT).stream())
                .findFirst()
                .orElse(0);
        if (count == 0) {
            if (config.has("moe_intermediate_size")
                    && config.integer("num_experts_per_tok", 0, MAX_COUNT).orElse(0) > 0) {
                throw config.error("num_experts", "is required with num_experts_per_tok");
            }
            return Optional.empty();
        }
        int width = width(config.has("moe_intermediate_size") ? "moe_intermediate_size" : "intermediate_size");
        long sharedWidth = config.integer("shared_expert_intermediate_size", 0, MAX_WIDTH)
                .map(Long::valueOf)
                .orElse((long) width
                        * config.integer("n_shared_experts", 0, MAX_COUNT).orElse(0));
        int perToken = config.require("num_experts_per_tok").asInt(1, count);
        return Optional.of(new Experts(expertLayers(layers), count, perToken, width, sharedWidth))
                .filter(experts -> experts.layers() > 0);
    }

    /** For the period of the layers with experts, DeepSeek numbers the layers from 0 and Qwen from 1. */
    private int expertLayers(int layers) {
        int first = config.integer("first_k_dense_replace", 0, MAX_COUNT).orElse(0);
        int deepSeekPeriod = config.integer("moe_layer_freq", 1, MAX_COUNT).orElse(1);
        int qwenPeriod = config.integer("decoder_sparse_step", 1, MAX_COUNT).orElse(1);
        Set<Integer> dense = config.get("mlp_only_layers").stream()
                .flatMap(list -> list.asList().stream())
                .map(layer -> layer.asInt(0, MAX_COUNT))
                .collect(Collectors.toSet());
        return (int) IntStream.range(first, layers)
                .filter(layer -> layer % deepSeekPeriod == 0 && (layer + 1) % qwenPeriod == 0 && !dense.contains(layer))
                .count();
    }

    private String type() {
        return Names.lower(innerOrOuter("model_type").map(Value::asText).orElse(""));
    }

    /** A multimodal model keeps some keys beside its text model's, and some among them. */
    private Optional<Value> innerOrOuter(String key) {
        return config.get(key).or(() -> outer.get(key));
    }

    private int count(String key) {
        return config.require(key).asInt(1, MAX_COUNT);
    }

    private int width(String key) {
        return config.require(key).asInt(1, MAX_WIDTH);
    }
}
