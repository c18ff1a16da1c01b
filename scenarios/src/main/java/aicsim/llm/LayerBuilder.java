package aicsim.llm;

import static java.util.Objects.requireNonNull;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.kernel.EvenGroups;
import aicsim.kernel.VectorFunction;
import aicsim.scenario.Chain;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Collects the kernels of a block. Activations pass from each to the next by name; weights have none, so are cold. */
final class LayerBuilder {
    private final String source;
    private final Deployment deployment;
    private final Precision precision;
    private final Chain chain;
    private final List<Map<String, Object>> kernels = new ArrayList<>();
    private double weightBytes;

    LayerBuilder(String source, Chip chip, Deployment deployment, Precision precision) {
        this.source = source;
        this.deployment = deployment;
        this.precision = precision;
        this.chain = new Chain(chip);
    }

    Layer toBlock(String name, int count) {
        return new Layer(name, count, List.copyOf(kernels), weightBytes);
    }

    void branch(Runnable added) {
        chain.branch(added);
    }

    /** A projection, in the model's quantised types if it has any. */
    void linear(String name, long m, long n, long k) {
        matmul(name, sizes(m, n, k), 1, precision);
    }

    /** Routers and output heads are not quantised. */
    void exactLinear(String name, long m, long n, long k) {
        matmul(name, sizes(m, n, k), 1, Precision.of(precision.activations()));
    }

    void perHead(String name, long heads, long m, long n, long k) {
        Map<String, Object> sizes = sizes(m, n, k);
        sizes.put("batch", heads);
        matmul(name, sizes, heads, Precision.of(precision.activations()));
    }

    void grouped(String name, long rows, int busy, int experts, long n, long k) {
        Map<String, Object> sizes = sizes(rows, n, k);
        sizes.put("group_list", EvenGroups.spell(rows, busy, experts));
        matmul(name, sizes, experts, precision);
    }

    void vector(String name, VectorFunction function, long m, long n) {
        add(name, "vector", keys("fn", Names.of(function), "m", m, "n", n, "dtype", precision.activations()));
    }

    void copy(String name, long m, long n) {
        add(name, "copy", keys("m", m, "n", n, "dtype", precision.activations()));
    }

    void attention(long heads, long kvHeads, int headDim, int valueDim, boolean latent) {
        Map<String, Object> keys = keys("batch", deployment.sequences(), "heads", heads, "kv_heads", kvHeads);
        keys.putAll(keys("q_len", deployment.queries(), "kv_len", deployment.context(), "head_dim", headDim));
        if (valueDim != headDim) {
            keys.putAll(keys("v_head_dim", valueDim, "latent", latent));
        }
        keys.putAll(keys("causal", !deployment.isDecode(), "dtype", precision.activations()));
        add("attention", "attention", keys);
    }

    /** Nothing, if there is one rank or no link. */
    void collective(String name, String op, int ranks, long elements) {
        if (ranks > 1 && !deployment.link().isEmpty()) {
            Map<String, Object> keys = keys("bytes", precision.activations().bytes(elements), "ranks", ranks);
            keys.putAll(deployment.link());
            add(name, op, keys);
        }
    }

    private void matmul(String name, Map<String, Object> keys, long matrices, Precision types) {
        ToLongFunction<String> size = key -> (Long) requireNonNull(keys.get(key));
        if (types.quantisesInputs()) {
            Map<String, Object> quant = keys("fn", "quant", "m", size.applyAsLong("m"), "n", size.applyAsLong("k"));
            quant.putAll(keys("dtype", types.activations(), "dtype_out", types.inputs()));
            add(name + "_quant", "vector", quant);
        }
        keys.putAll(keys("dtype", types.inputs(), "trans_b", true));
        if (types.weights() != types.inputs()) {
            keys.put("dtype_b", types.weights());
        }
        if (types.inputs() != types.activations()) {
            keys.put("dtype_out", types.activations());
        }
        if (types.inputs() == DataType.INT8 || types.inputs() == DataType.INT4) {
            keys.put("epilogue", "dequant");
        }
        add(name, "matmul", keys);
        weightBytes +=
                (double) matrices * (double) types.weights().bytes(size.applyAsLong("n") * size.applyAsLong("k"));
    }

    private void add(String name, String op, Map<String, Object> own) {
        Map<String, Object> keys = keys("name", name, "op", op);
        keys.putAll(own);
        if (kernels.isEmpty()) {
            // The layer before has just written this one's input.
            keys.put("l2", "warm");
        }
        chain.add(Place.of(source + ": " + name), keys, name);
        kernels.add(keys);
    }

    private static Map<String, Object> sizes(long m, long n, long k) {
        return keys("m", m, "n", n, "k", k);
    }

    private static Map<String, Object> keys(Object... namesAndValues) {
        Map<String, Object> keys = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            keys.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return keys;
    }
}
