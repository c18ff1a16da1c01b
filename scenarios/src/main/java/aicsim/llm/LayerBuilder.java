package aicsim.llm;

import static java.util.Objects.requireNonNull;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.input.InputException;
import aicsim.input.KeyValues;
import aicsim.input.Place;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Op;
import aicsim.kernel.TensorSize;
import aicsim.kernel.VectorFunction;
import aicsim.kernel.attention.AttentionOp;
import aicsim.kernel.collective.CollectiveOp;
import aicsim.kernel.collective.Exchange;
import aicsim.kernel.collective.Interconnect;
import aicsim.kernel.collective.MoeExchangeOp;
import aicsim.kernel.copy.CopyOp;
import aicsim.kernel.copy.Route;
import aicsim.kernel.matmul.MatmulOp;
import aicsim.kernel.vector.VectorFunctionOp;
import aicsim.op.Chain;
import aicsim.op.Ops;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Collects the kernels that vllm-ascend launches for a layer. Activations pass from each to the next by name; weights
 * have none, so are cold.
 */
final class LayerBuilder {
    private static final VectorFunction ADD_RMS_NORM = VectorFunction.named("add_rms_norm");
    private static final VectorFunction ADD_RMS_NORM_QUANT = VectorFunction.named("add_rms_norm_quant");
    private static final VectorFunction STATIC_QUANT = VectorFunction.named("static_quant");
    private static final VectorFunction ROPE = VectorFunction.named("rope");
    private static final int PAGE_TOKENS = 128;

    /** For a kernel all of whose inputs were written just before it. */
    private static final KeyValues WARM = KeyValues.of(KernelKeys.L2, KernelKeys.L2State.WARM);

    private final Rank rank;
    private final Deployment deployment;
    private final DataType activations;
    private final Map<Projection, Quantisation> types;
    private final Chain chain;

    /** The type in which the next kernel finds its input. */
    private DataType flowing;

    private double weightBytes;

    LayerBuilder(Rank rank, Map<Projection, Quantisation> types) {
        this.rank = rank;
        this.deployment = rank.deployment();
        this.activations = rank.precision().activations();
        this.types = types;
        this.chain = new Chain(rank.chip());
        this.flowing = activations;
    }

    Layer toLayer(String name, int count) {
        return new Layer(name, count, chain.kernels(), weightBytes);
    }

    Chip chip() {
        return rank.chip();
    }

    void branch(Runnable added) {
        chain.branch(added);
    }

    /** A projection, in its quantised types if it has any. */
    void linear(String name, Projection projection, long m, long n, long k) {
        matmul(name, m, n, k, KeyValues.NONE, 1, typesOf(projection));
    }

    /** Routers and output heads are not quantised. */
    void unquantisedLinear(String name, long m, long n, long k) {
        matmul(name, m, n, k, KeyValues.NONE, 1, Quantisation.none(activations));
    }

    void perHead(String name, long heads, long m, long n, long k) {
        matmul(name, m, n, k, KeyValues.of(MatmulOp.BATCH, heads), heads, Quantisation.none(activations));
    }

    /** Where both projections multiply in their weights' narrow type, the first also applies SwiGLU and quantises. */
    void experts(List<Integer> rowsOfEach, long hidden, long width) {
        long rows = rowsOfEach.stream().mapToLong(Integer::longValue).sum();
        KeyValues groups = KeyValues.of(MatmulOp.GROUP_LIST, rowsOfEach);
        Quantisation up = typesOf(Projection.EXPERTS_GATE_UP);
        Quantisation down = typesOf(Projection.EXPERTS_DOWN);
        boolean isFused = up.quantisesInputs() && up.inputs() == up.weights() && down.inputs() == up.inputs();
        KeyValues first = isFused
                ? groups.with(MatmulOp.EPILOGUE, Optional.of(VectorFunction.SWIGLU))
                        .with(MatmulOp.DTYPE_OUT, down.inputs())
                : groups;
        matmul("experts_gate_up_proj", rows, 2 * width, hidden, first, rowsOfEach.size(), up);
        if (isFused) {
            flowing = down.inputs();
        } else {
            vector("experts_swiglu", VectorFunction.SWIGLU, rows, width);
        }
        matmul("experts_down_proj", rows, hidden, width, groups, rowsOfEach.size(), down);
    }

    void vector(String name, VectorFunction function, long m, long n) {
        add(name, Ops.VECTOR, vectorKeys(function, m, n));
    }

    void norm(String name, long m, long n) {
        vector(name, VectorFunction.RMS_NORM, m, n);
    }

    /** Adds the residual and normalises. It also quantises, if the only projection to read its result needs that. */
    void residualNorm(String name, long m, long n, Optional<Projection> soleReader) {
        Optional<Quantisation> quantised = soleReader.map(this::typesOf).filter(Quantisation::quantisesInputs);
        if (quantised.isPresent()) {
            quantise(name, ADD_RMS_NORM_QUANT, m, n, quantised.get().inputs());
        } else {
            vector(name, ADD_RMS_NORM, m, n);
        }
    }

    void rope(long tokens, long width, long headDim) {
        branch(() -> add("rope", Ops.VECTOR, vectorKeys(ROPE, tokens, width).with(VectorFunctionOp.HEAD_DIM, headDim)));
    }

    void cacheWrite(long tokens, long width) {
        DataType cache = rank.precision().cache();
        branch(() -> {
            if (cache.bits() < activations.bits()) {
                add(
                        "cache_write",
                        Ops.VECTOR,
                        vectorKeys(STATIC_QUANT, tokens, width).with(VectorFunctionOp.DTYPE_OUT, cache));
            } else {
                add("cache_write", Ops.COPY, size(tokens, width).and(WARM));
            }
        });
    }

    /** {@code heads} has the keys that count and size the heads. */
    void attention(KeyValues heads, Lengths sequences, boolean isDecode, int window, boolean readsCache) {
        KeyValues keys = lengths(sequences).and(heads).with(AttentionOp.DTYPE, activations);
        keys = window < sequences.longest()
                ? keys.with(AttentionOp.WINDOW, window)
                : keys.with(AttentionOp.CAUSAL, !isDecode);
        DataType cache = rank.precision().cache();
        if (readsCache && cache != activations) {
            keys = keys.with(AttentionOp.DTYPE_KV, cache);
        }
        add("attention", Ops.ATTENTION, readsCache ? keys.with(AttentionOp.PAGE_TOKENS, PAGE_TOKENS) : keys.and(WARM));
    }

    private static KeyValues lengths(Lengths sequences) {
        if (sequences.queries().size() > 1) {
            return KeyValues.of(AttentionOp.Q_LENS, sequences.queries())
                    .with(AttentionOp.KV_LENS, sequences.contexts());
        }
        return KeyValues.NONE
                .with(AttentionOp.BATCH, sequences.count())
                .with(AttentionOp.Q_LEN, sequences.queries().getInt(0))
                .with(AttentionOp.KV_LEN, sequences.longest());
    }

    /** Gathers each token's row of the table, which is cold. */
    void embedding(long tokens, long hidden) {
        add("embedding", Ops.COPY, size(tokens, hidden));
    }

    /** Sorts the tokens by expert, and quantises them on the way if the experts need that. */
    void permute(long rows, long hidden) {
        Quantisation up = typesOf(Projection.EXPERTS_GATE_UP);
        if (up.quantisesInputs()) {
            quantise("permute", VectorFunction.QUANT, rows, hidden, up.inputs());
        } else {
            add("permute", Ops.COPY, size(rows, hidden).and(WARM));
        }
    }

    /** Reads the experts' results to sum them. What it writes is a small part of that. */
    void unpermute(long rows, long hidden) {
        add("unpermute", Ops.COPY, size(rows, hidden).with(CopyOp.TO, Route.Destination.UB));
    }

    /** Tokens travel in the type in which the experts multiply. */
    void dispatch(long tokens, long hidden, int topK, int ranks) {
        Quantisation up = typesOf(Projection.EXPERTS_GATE_UP);
        flowing = up.quantisesInputs() ? up.inputs() : activations;
        moeExchange("dispatch", MoeExchangeOp.DISPATCH, tokens, hidden, topK, ranks);
    }

    void combine(long tokens, long hidden, int topK, int ranks) {
        moeExchange("combine", MoeExchangeOp.COMBINE, tokens, hidden, topK, ranks);
    }

    /** Nothing, if there is one rank. */
    void collective(String name, Exchange exchange, int ranks, long elements) {
        if (ranks > 1) {
            add(
                    name,
                    Ops.collective(exchange),
                    KeyValues.of(CollectiveOp.BYTES, flowing.bytes(elements)).and(group(ranks)));
        }
    }

    private void moeExchange(String name, Op op, long tokens, long hidden, int topK, int ranks) {
        KeyValues keys = KeyValues.of(MoeExchangeOp.TOKENS, tokens)
                .with(MoeExchangeOp.HIDDEN, hidden)
                .with(MoeExchangeOp.TOP_K, topK)
                .with(MoeExchangeOp.DTYPE, flowing);
        add(name, op, keys.and(group(ranks)));
    }

    private KeyValues group(int ranks) {
        return KeyValues.of(Interconnect.RANKS, ranks).and(deployment.link());
    }

    /** {@code more} has the keys of a batch, of groups or of an epilogue; {@code matrices} counts the weight matrices. */
    private void matmul(String name, long m, long n, long k, KeyValues more, long matrices, Quantisation used) {
        if (chip().family().cubeDepth(used.inputs()) == 0) {
            throw new InputException(rank.source() + ": Cube on " + chip().name() + " has no " + used.inputs()
                    + "; give --dtype, one of " + chip().family().cubeTypes());
        }
        if (used.quantisesInputs() && flowing != used.inputs()) {
            quantise(name + "_quant", used.isStatic() ? STATIC_QUANT : VectorFunction.QUANT, m, k, used.inputs());
        }
        KeyValues keys = KeyValues.of(MatmulOp.M, m)
                .with(MatmulOp.N, n)
                .with(MatmulOp.K, k)
                .with(MatmulOp.DTYPE, used.inputs());
        if (used.weights() != used.inputs()) {
            keys = keys.with(MatmulOp.DTYPE_B, used.weights());
        }
        if (used.inputs() != activations) {
            keys = keys.with(MatmulOp.DTYPE_OUT, activations);
        }
        // Quantised weights and experts' are transposed when they are loaded. The rest stay as PyTorch stores them.
        keys = keys.with(MatmulOp.TRANS_B, !used.quantisesWeights() && !more.has(MatmulOp.GROUP_LIST));
        if (rank.blockedWeights().orElse(used.quantisesWeights())) {
            keys = keys.with(MatmulOp.FORMAT_B, true);
        }
        add(name, Ops.MATMUL, keys.and(more));
        flowing = activations;
        weightBytes += (double) matrices * used.bytes(n, k);
    }

    private void quantise(String name, VectorFunction function, long m, long n, DataType type) {
        add(name, Ops.VECTOR, vectorKeys(function, m, n).with(VectorFunctionOp.DTYPE_OUT, type));
        flowing = type;
    }

    private KeyValues vectorKeys(VectorFunction function, long m, long n) {
        return KeyValues.of(VectorFunctionOp.FN, function)
                .with(VectorFunctionOp.M, m)
                .with(VectorFunctionOp.N, n)
                .with(VectorFunctionOp.DTYPE, activations)
                .and(WARM);
    }

    private KeyValues size(long m, long n) {
        return KeyValues.of(TensorSize.M, m).with(TensorSize.N, n).with(TensorSize.DTYPE, activations);
    }

    private Quantisation typesOf(Projection projection) {
        return requireNonNull(types.get(projection));
    }

    private void add(String name, Op op, KeyValues own) {
        chain.add(
                Place.of(rank.source() + ": " + name),
                KeyValues.of(Ops.NAME, name).with(Ops.OP, op).and(own),
                name);
    }
}
