package aicsim.llm;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.input.KeyValues;
import aicsim.input.Place;
import aicsim.kernel.EvenGroups;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Op;
import aicsim.kernel.TensorSize;
import aicsim.kernel.VectorFunction;
import aicsim.kernel.attention.AttentionOp;
import aicsim.kernel.collective.CollectiveOp;
import aicsim.kernel.collective.Exchange;
import aicsim.kernel.collective.Interconnect;
import aicsim.kernel.matmul.MatmulOp;
import aicsim.kernel.vector.VectorFunctionOp;
import aicsim.scenario.Chain;
import aicsim.scenario.Ops;
import java.util.Optional;

/** Collects the kernels of a layer. Activations pass from each to the next by name; weights have none, so are cold. */
final class LayerBuilder {
    private final String source;
    private final Deployment deployment;
    private final Precision precision;
    private final Chain chain;

    private double weightBytes;

    LayerBuilder(String source, Chip chip, Deployment deployment, Precision precision) {
        this.source = source;
        this.deployment = deployment;
        this.precision = precision;
        this.chain = new Chain(chip);
    }

    Layer toLayer(String name, int count) {
        return new Layer(name, count, chain.kernels(), weightBytes);
    }

    void branch(Runnable added) {
        chain.branch(added);
    }

    /** A projection, in the model's quantised types if it has any. */
    void linear(String name, long m, long n, long k) {
        matmul(name, m, n, k, KeyValues.NONE, 1, precision);
    }

    /** Routers and output heads are not quantised. */
    void unquantisedLinear(String name, long m, long n, long k) {
        matmul(name, m, n, k, KeyValues.NONE, 1, Precision.of(precision.activations()));
    }

    void perHead(String name, long heads, long m, long n, long k) {
        matmul(name, m, n, k, KeyValues.of(MatmulOp.BATCH, heads), heads, Precision.of(precision.activations()));
    }

    void grouped(String name, long rows, int activeExperts, int experts, long n, long k) {
        matmul(
                name,
                rows,
                n,
                k,
                KeyValues.of(MatmulOp.GROUP_LIST, EvenGroups.of(rows, activeExperts, experts)),
                experts,
                precision);
    }

    void vector(String name, VectorFunction function, long m, long n) {
        add(name, Ops.VECTOR, vectorKeys(function, m, n));
    }

    void copy(String name, long m, long n) {
        add(
                name,
                Ops.COPY,
                KeyValues.of(TensorSize.M, m).with(TensorSize.N, n).with(TensorSize.DTYPE, precision.activations()));
    }

    void attention(long heads, long kvHeads, int headDim, int valueDim, boolean latent) {
        KeyValues keys = KeyValues.NONE
                .with(AttentionOp.BATCH, deployment.sequences())
                .with(AttentionOp.HEADS, heads)
                .with(AttentionOp.KV_HEADS, kvHeads)
                .with(AttentionOp.Q_LEN, deployment.queries())
                .with(AttentionOp.KV_LEN, deployment.context())
                .with(AttentionOp.HEAD_DIM, headDim);
        if (valueDim != headDim) {
            keys = keys.with(AttentionOp.V_HEAD_DIM, valueDim).with(AttentionOp.LATENT, latent);
        }
        add(
                "attention",
                Ops.ATTENTION,
                keys.with(AttentionOp.CAUSAL, !deployment.isDecode()).with(AttentionOp.DTYPE, precision.activations()));
    }

    /** Nothing, if there is one rank. */
    void collective(String name, Exchange exchange, int ranks, long elements) {
        if (ranks > 1) {
            KeyValues keys = KeyValues.of(
                            CollectiveOp.BYTES, precision.activations().bytes(elements))
                    .with(Interconnect.RANKS, ranks);
            add(name, Ops.collective(exchange), keys.and(deployment.link()));
        }
    }

    /** {@code stack} has the key of the batch or the groups, if any; {@code matrices} counts the weight matrices. */
    private void matmul(String name, long m, long n, long k, KeyValues stack, long matrices, Precision types) {
        if (types.quantisesInputs()) {
            add(
                    name + "_quant",
                    Ops.VECTOR,
                    vectorKeys(VectorFunction.QUANT, m, k).with(VectorFunctionOp.DTYPE_OUT, types.inputs()));
        }
        KeyValues keys = KeyValues.of(MatmulOp.M, m)
                .with(MatmulOp.N, n)
                .with(MatmulOp.K, k)
                .and(stack)
                .with(MatmulOp.DTYPE, types.inputs())
                .with(MatmulOp.TRANS_B, true);
        if (types.weights() != types.inputs()) {
            keys = keys.with(MatmulOp.DTYPE_B, types.weights());
        }
        if (types.inputs() != types.activations()) {
            keys = keys.with(MatmulOp.DTYPE_OUT, types.activations());
        }
        if (types.inputs() == DataType.INT8 || types.inputs() == DataType.INT4) {
            keys = keys.with(MatmulOp.EPILOGUE, Optional.of(VectorFunction.DEQUANT));
        }
        add(name, Ops.MATMUL, keys);
        weightBytes += (double) matrices * (double) types.weights().bytes(n * k);
    }

    private KeyValues vectorKeys(VectorFunction function, long m, long n) {
        return KeyValues.of(VectorFunctionOp.FN, function)
                .with(VectorFunctionOp.M, m)
                .with(VectorFunctionOp.N, n)
                .with(VectorFunctionOp.DTYPE, precision.activations());
    }

    private void add(String name, Op op, KeyValues own) {
        KeyValues keys = KeyValues.of(Ops.NAME, name).with(Ops.OP, op).and(own);
        // The layer before has just written the first kernel's input.
        boolean isFirst = chain.kernels().isEmpty();
        chain.add(
                Place.of(source + ": " + name),
                isFirst ? keys.with(KernelKeys.L2, KernelKeys.L2State.WARM) : keys,
                name);
    }
}
