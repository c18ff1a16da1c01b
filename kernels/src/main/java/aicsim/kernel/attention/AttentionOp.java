package aicsim.kernel.attention;

import static aicsim.kernel.KernelKeys.BYPASS;
import static aicsim.kernel.KernelKeys.CORES;
import static aicsim.kernel.KernelKeys.L2;
import static aicsim.kernel.KernelKeys.TENSOR_A;
import static aicsim.kernel.KernelKeys.TENSOR_B;
import static aicsim.kernel.KernelKeys.TENSOR_C;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Type;
import aicsim.kernel.Extents;
import aicsim.kernel.Kernel;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Op;
import aicsim.kernel.Operands;
import aicsim.kernel.Target;
import java.util.List;
import java.util.Set;

/** {@code op: attention}. */
public final class AttentionOp implements Op {
    private static final Type<Integer> WIDTH = Type.whole(1, 1 << 16);
    private static final Type<Integer> TOKENS = Type.whole(1, Kernel.MAX_SIZE);
    static final int MAX_LISTED = 65_536;

    private static final KeyTable TABLE = new KeyTable("attention");
    public static final Key<Long> BATCH =
            TABLE.withDefault("batch", KernelKeys.SIZE, 1L, "Sequences, all of one length");
    public static final Key<Long> HEADS = TABLE.required("heads", KernelKeys.SIDE, "Query heads");
    public static final Key<Long> KV_HEADS =
            TABLE.optional("kv_heads", KernelKeys.SIDE, "`heads`", "The KV heads that they share");
    public static final Key<Long> Q_LEN =
            TABLE.optional("q_len", KernelKeys.SIZE, "required without `q_lens`", "New tokens");
    public static final Key<Long> KV_LEN =
            TABLE.optional("kv_len", KernelKeys.SIZE, "`q_len`", "All tokens attended to, the new ones included");
    public static final Key<List<Integer>> Q_LENS = TABLE.optional(
            "q_lens", TOKENS.list(), "`q_len` for each", "The new tokens of each sequence of an unequal batch");
    public static final Key<List<Integer>> KV_LENS =
            TABLE.optional("kv_lens", TOKENS.list(), "`kv_len` for each, or else `q_lens`", "All the tokens of each");
    public static final Key<Long> HEAD_DIM =
            TABLE.required("head_dim", Type.wholeLong(1, 1 << 16), "The size of a query or key");
    public static final Key<Long> V_HEAD_DIM =
            TABLE.optional("v_head_dim", HEAD_DIM.type(), "`head_dim`", "The size of a value");
    public static final Key<Boolean> CAUSAL = TABLE.optional(
            "causal", Type.FLAG, "`false`; `true` with a `window`", "Skip the blocks above the diagonal");
    public static final Key<Integer> WINDOW =
            TABLE.optional("window", TOKENS, "none", "A query sees only so many tokens, ending with its own");
    public static final Key<Boolean> LATENT = TABLE.optional(
            "latent",
            Type.FLAG,
            "true if several heads share one KV head and `v_head_dim` < `head_dim`",
            "The values are the first columns of the keys");
    public static final Key<DataType> DTYPE = TABLE.withDefault(
            "dtype",
            KernelKeys.DATA_TYPE,
            DataType.BF16,
            "Any type of Cube with 8 bits or more, except MX; 8-bit types give bf16");
    public static final Key<DataType> DTYPE_KV = TABLE.optional(
            "dtype_kv",
            KernelKeys.DATA_TYPE,
            "`dtype`",
            "The type of the cache. The vector cores widen a narrower one; not MX");
    public static final Key<Integer> PAGE_TOKENS =
            TABLE.optional("page_tokens", TOKENS, "a contiguous cache", "Tokens in a page of the cache");
    public static final Key<Boolean> BACKWARD =
            TABLE.withDefault("backward", Type.FLAG, false, "Work out the gradients of queries, keys and values");
    static final Key<Implementation> IMPLEMENTATION = TABLE.optional(
            "implementation",
            Type.choice(Implementation.class),
            "`tuned` if any key below is given, or else `library`",
            "The vendor's kernel, or a well-tuned one");
    static final Key<AttentionTiling.Strategy> STRATEGY = TABLE.optional(
            "strategy",
            Type.choice(AttentionTiling.Strategy.class),
            "`on_chip` on 950, `via_gm` on 910B",
            "Results pass between Cube and Vector directly, or through a workspace");
    static final Key<Integer> BLOCK_Q = TABLE.optional("block_q", WIDTH, "128, shrunk to fit", "Queries in a block");
    static final Key<Integer> BLOCK_KV =
            TABLE.optional("block_kv", WIDTH, "128 to 512, shrunk to fit", "Keys in a block");
    static final Key<Integer> SPLIT_KV = TABLE.optional(
            "split_kv",
            Type.whole(1, Chip.MAX_CORES),
            "see below",
            "Into how many tasks the keys of a tile of queries are cut, at most one for each block; shorter sequences get fewer in proportion");
    static final Key<Integer> LOOKAHEAD = TABLE.optional(
            "lookahead",
            Type.whole(0, Extents.MAX_SLOTS - 2),
            "see below",
            "By how many blocks QKᵀ runs ahead of PV; 0 makes the stages take turns");
    static final Key<Integer> L1_BUFFERS = TABLE.optional("l1_buffers", KernelKeys.SLOTS, "see below", "Slots in L1");
    static final Key<Integer> L0_BUFFERS = TABLE.withDefault("l0_buffers", KernelKeys.SLOTS, 2, "Slots in each L0");
    static final Key<Integer> UB_BUFFERS = TABLE.withDefault("ub_buffers", KernelKeys.SLOTS, 2, "Slots in UB");

    /** Whoever gives one of these is writing a kernel of their own. */
    static final List<Key<?>> TILING =
            List.of(STRATEGY, BLOCK_Q, BLOCK_KV, SPLIT_KV, LOOKAHEAD, L1_BUFFERS, L0_BUFFERS, UB_BUFFERS);

    static {
        TABLE.including(List.of(CORES, L2, BYPASS, TENSOR_A, TENSOR_B, TENSOR_C));
    }

    @Override
    public String name() {
        return "attention";
    }

    @Override
    public KeyTable keys() {
        return TABLE;
    }

    @Override
    public Kernel plan(Fields keys, Target target) {
        Target narrowed = target.narrowedBy(keys);
        AttentionTiler tiler = new AttentionTiler(keys, narrowed, AttentionShapeReader.read(keys, target.chip()));
        AttentionTiling tiling = tiler.choose();
        Set<String> bypass = keys.get(BYPASS).orElse(Set.of());
        return new Attention(tiling, tiler.reason(tiling), narrowed, bypass, new Operands(keys, bypass));
    }
}
