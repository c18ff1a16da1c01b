package aicsim.llm;

import aicsim.hardware.chip.DataType;
import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.input.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A Hugging Face {@code config.json}. It has many keys that do not bear on time, so unknown ones are no error. */
public final class ConfigFile {
    private static final List<String> NESTINGS = List.of("text_config", "llm_config", "language_config");
    private static final Pattern KNOWN_TYPE = Pattern.compile("(llama|mistral|mixtral|qwen(2|2_5|3)(_vl)?(_moe)?"
            + "|deepseek(_v[23])?|kimi_k2|glm4v?_moe|gpt_oss|gemma[234])(_text)?");

    /** Keys that, unless they are 0, reveal layers of another architecture, whose time would come out wrong. */
    private static final SortedMap<String, String> NOT_MODELLED = new TreeMap<>(Map.of(
            "linear_num_key_heads", "linear attention",
            "linear_attn_config", "linear attention",
            "index_topk", "sparse attention",
            "cross_attention_layers", "cross-attention",
            "interleave_moe_layer_step", "Llama 4's chunked attention",
            "hybrid_override_pattern", "a state-space layer",
            "mamba_d_state", "a state-space layer",
            "num_kv_shared_layers", "a cache that layers share",
            "hidden_size_per_layer_input", "an embedding for each layer"));

    private static final String CONFIG = "config.json";

    /** A config that is written out has the files beside it under this key. */
    private static final String BESIDE = "files_beside";

    /** For a config that states no limit. */
    private static final int USUAL_LONGEST_SEQUENCE = 32_768;

    private static final int MOST_TOKENS = 1 << 24;

    private final Optional<Path> file;
    private final Fields outer;
    private final Fields config;
    private final Map<String, Object> readBeside = new TreeMap<>();

    public ConfigFile(Path file) {
        this(Optional.of(file), Documents.read(file).asFields());
    }

    /** From its path, that of its folder, or its contents. Those are copied, so that unused keys draw no warning. */
    public static ConfigFile of(Value written, Path folder) {
        if (written.isMapping()) {
            return new ConfigFile(
                    Optional.empty(),
                    Value.ofPlain(written.place(), written.key(), written.toPlain())
                            .asFields());
        }
        Path path = Documents.resolve(folder, written);
        return new ConfigFile(Files.isDirectory(path) ? path.resolve(CONFIG) : path);
    }

    private ConfigFile(Optional<Path> file, Fields outer) {
        this.file = file;
        this.outer = outer;
        this.config = NESTINGS.stream()
                .flatMap(key -> outer.get(key).stream())
                .map(Value::asFields)
                .findFirst()
                .orElse(outer);
        if (!config.has("hidden_size")) {
            throw config.error("hidden_size", "is required; expected the config.json of a language model");
        }
        NOT_MODELLED.forEach((key, what) -> config.get(key)
                .filter(value -> !value.isText() || !value.asText().equals("0"))
                .ifPresent(value -> {
                    throw value.error(what + " is not modelled");
                }));
    }

    public Transformer model() {
        LayerReader reader = new LayerReader(config, type());
        return new Transformer(
                type(),
                reader.hidden(),
                reader.width("vocab_size"),
                find("tie_word_embeddings").map(Value::asBoolean).orElse(type().startsWith("gemma")),
                IntStream.range(0, reader.layers()).mapToObj(reader::layer).toList());
    }

    /** What the file has that may make the result wrong. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (!KNOWN_TYPE.matcher(type()).matches()) {
            warnings.add(
                    "model_type " + Names.quote(type()) + " is not known; its layers are taken to be like Llama's");
        }
        typeIn(config)
                .filter(nested -> nested != storedType())
                .ifPresent(nested -> warnings.add("the text model's type is " + nested + ", but the whole model's is "
                        + storedType() + ", in which it is loaded; give --dtype for another"));
        return warnings;
    }

    /** What errors call it. */
    public String source() {
        return outer.place().source();
    }

    /** The most tokens of a sequence, as vLLM derives them. Only YaRN's factor is not in the stated length already. */
    public int longestSequence() {
        int stated = find("max_position_embeddings")
                .map(value -> value.asInt(1, MOST_TOKENS))
                .orElse(USUAL_LONGEST_SEQUENCE);
        Fields scaling = find("rope_scaling").map(Value::asFields).orElse(Fields.empty(outer.place()));
        if (!scaling.text("rope_type").or(() -> scaling.text("type")).orElse("").equals("yarn")) {
            return stated;
        }
        double factor = scaling.get("factor")
                .map(value -> value.as(Quantity.NUMBER, 0, 1e4))
                .orElse(1.0);
        int original = scaling.integer("original_max_position_embeddings", 1, MOST_TOKENS)
                .orElse(stated);
        return (int) Math.min(MOST_TOKENS, Math.max(stated, factor * original));
    }

    /** Its contents, with those of the files beside it that were read. */
    public Map<String, Object> toPlain() {
        Map<String, Object> plain = new LinkedHashMap<>(outer.toPlain());
        if (!readBeside.isEmpty()) {
            plain.put(BESIDE, readBeside);
        }
        return plain;
    }

    /** Where many models share a folder, {@code NAME_config.json} has {@code NAME_hf_quant_config.json} beside it. */
    Optional<Fields> beside(String name) {
        String own = file.map(path -> String.valueOf(path.getFileName())).orElse("");
        Optional<Fields> found = file.filter(path -> own.endsWith(CONFIG))
                .map(path -> path.resolveSibling(own.substring(0, own.length() - CONFIG.length()) + name))
                .filter(Files::isRegularFile)
                .map(Documents::read)
                .or(() -> outer.get(BESIDE).flatMap(files -> files.asFields().get(name)))
                .map(Value::asFields);
        found.ifPresent(keys -> readBeside.put(name, keys.toPlain()));
        return found;
    }

    /** The whole model is loaded in the outer type, whatever its text model was first saved in. */
    DataType storedType() {
        return typeIn(outer).or(() -> typeIn(config)).orElse(DataType.BF16);
    }

    /** A multimodal model keeps some keys beside its text model's, and some among them. */
    Optional<Value> find(String key) {
        return config.get(key).or(() -> outer.get(key));
    }

    private static Optional<DataType> typeIn(Fields keys) {
        return keys.get("torch_dtype").or(() -> keys.get("dtype")).map(DataType::read);
    }

    private String type() {
        return Names.lower(find("model_type").map(Value::asText).orElse(""));
    }
}
