package aicsim.serve;

import aicsim.hardware.chip.DataType;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.input.Type;
import aicsim.input.Value;
import aicsim.kernel.AllowanceKeys;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.collective.Interconnect;
import aicsim.serve.request.Requests;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The keys under {@code serve}. Those of the engine have vLLM's names, and its defaults on Ascend. */
public final class ServeKeys {
    /** What goes before each of them in {@code --set}. */
    public static final String PREFIX = "serve.";

    private static final Type<Integer> RANKS = Type.whole(1, 1 << 16);
    private static final Type<Integer> TOKENS = Type.whole(1, 1 << 24);

    public static final KeyTable SLO_TABLE = new KeyTable("slo");
    static final Map<Metric, Key<Long>> LIMITS = new EnumMap<>(Metric.class);

    static {
        for (Metric metric : Metric.OF_A_REQUEST) {
            String meaning = "The most that a request's " + metric + " may be";
            LIMITS.put(metric, SLO_TABLE.optional(Names.of(metric), Type.TIME, "none", meaning));
        }
    }

    public static final KeyTable TABLE = new KeyTable("serve");
    public static final Key<Value> MODEL = TABLE.required(
            "model",
            Type.asWritten("a path, or a mapping", Type.json("string", "object")),
            "A Hugging Face `config.json`, its folder, or its contents; see [Models](models.md)");
    public static final Key<Fields> REQUESTS =
            TABLE.required("requests", Type.mapping("a mapping", Requests.TABLE.schema()), "See [Requests](#requests)");
    public static final Key<Fields> SLO = TABLE.optional(
            "slo", Type.mapping("a mapping", SLO_TABLE.schema()), "none", "The limits that a good request meets");
    public static final Key<Policy> POLICY =
            TABLE.withDefault("policy", Type.choice(Policy.class), Policy.CHUNKED, "See [Policies](#policies)");
    public static final Key<Integer> TP = TABLE.withDefault("tp", RANKS, 1, "Tensor-parallel ranks");
    public static final Key<Integer> EP = TABLE.withDefault("ep", RANKS, 1, "Expert-parallel ranks; at most `tp`");
    public static final Key<DataType> DTYPE = TABLE.optional(
            "dtype", KernelKeys.DATA_TYPE, "the model's", "The type of the projections' inputs and weights");
    public static final Key<DataType> WEIGHT_DTYPE =
            TABLE.optional("weight_dtype", KernelKeys.DATA_TYPE, "`dtype`", "A narrower type for their weights alone");
    public static final Key<DataType> KV_DTYPE =
            TABLE.optional("kv_dtype", KernelKeys.DATA_TYPE, "the model's", "The type of the KV cache");
    public static final Key<Integer> MAX_NUM_SEQS =
            TABLE.withDefault("max_num_seqs", Type.whole(1, 1 << 14), 256, "The most requests that run at once");
    public static final Key<Integer> MAX_NUM_BATCHED_TOKENS = TABLE.optional(
            "max_num_batched_tokens",
            TOKENS,
            "`2048`; `max_model_len` for `whole_prompts`",
            "The most tokens in a step");
    public static final Key<Integer> MAX_MODEL_LEN = TABLE.optional(
            "max_model_len", TOKENS, "the model's", "The most tokens of a request, input and output together");
    public static final Key<Double> GPU_MEMORY_UTILIZATION = TABLE.withDefault(
            "gpu_memory_utilization",
            Type.measure(Quantity.NUMBER, 0.01, 1),
            0.92,
            "The share of HBM that the engine takes; what the model leaves of it is [the KV cache](model.md#memory)");
    public static final Key<Boolean> ENABLE_PREFIX_CACHING =
            TABLE.withDefault("enable_prefix_caching", Type.FLAG, true, "Reuse the cached blocks of a shared prefix");
    public static final Key<Boolean> ASYNC_SCHEDULING = TABLE.withDefault(
            "async_scheduling",
            Type.FLAG,
            true,
            "A step is scheduled when the one before it begins, so a request misses one more");
    public static final Key<Boolean> GRAPH = TABLE.withDefault(
            "graph", Type.FLAG, true, "Small steps replay a captured graph, padded to its size, and launch no kernels");
    public static final Key<Long> HOST_STEP = TABLE.optional(
            "host_step", Type.TIME, "[fitted](#the-host); 0 in `ideal` timing", "The host's work before each step");
    public static final Key<Long> HOST_PREFILL =
            TABLE.optional("host_prefill", Type.TIME, "the same", "Its further work before a step that has prompts");
    public static final Key<Long> HOST_KERNEL = TABLE.optional(
            "host_kernel", Type.TIME, "the same", "The host's work to launch a kernel, which overlaps the device");
    public static final Key<Integer> PREFILL_CORES = TABLE.optional(
            "prefill_cores",
            Type.whole(1, Integer.MAX_VALUE),
            "two thirds",
            "For `split`: the AI Cores of prefill. Decode has the rest.");
    public static final Key<Fields> PREFILL = limitsOf("prefill");
    public static final Key<Fields> DECODE = limitsOf("decode");

    /** Those of a collective that describe the links. */
    static final List<Key<?>> LINK_KEYS =
            List.of(Interconnect.LINK_BW, Interconnect.LINK_LATENCY, Interconnect.FABRIC, Interconnect.RECONFIGURE);

    static {
        TABLE.including(LINK_KEYS);
    }

    private ServeKeys() {}

    /** The keys whose values are mappings of further keys, with the tables of those. */
    public static Map<Key<Fields>, KeyTable> nested() {
        return Map.of(
                REQUESTS, Requests.TABLE, SLO, SLO_TABLE, PREFILL, AllowanceKeys.TABLE, DECODE, AllowanceKeys.TABLE);
    }

    private static Key<Fields> limitsOf(String lane) {
        return TABLE.optional(
                lane,
                Type.mapping("a mapping", AllowanceKeys.TABLE.schema()),
                "",
                "For `split`: the [limits and the weight](remedies.md) of " + lane);
    }
}
