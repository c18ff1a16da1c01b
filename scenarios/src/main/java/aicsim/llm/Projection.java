package aicsim.llm;

import java.util.List;
import java.util.stream.Stream;

/** A weight matrix of a decoder layer that a checkpoint may quantise, with the names that checkpoints give its module. */
enum Projection {
    QKV("self_attn.q_proj", "self_attn.qkv_proj"),
    LATENT("self_attn.kv_a_proj_with_mqa"),
    QUERY_UP("self_attn.q_b_proj"),
    KV_UP("self_attn.kv_b_proj"),
    OUTPUT("self_attn.o_proj"),
    GATE_UP("mlp.gate_proj", "mlp.gate_up_proj"),
    DOWN("mlp.down_proj"),
    SHARED_GATE_UP("mlp.shared_experts.gate_proj", "mlp.shared_expert.gate_proj"),
    SHARED_DOWN("mlp.shared_experts.down_proj", "mlp.shared_expert.down_proj"),
    EXPERTS_GATE_UP("mlp.experts.0.gate_proj", "mlp.experts.gate_up_proj", "block_sparse_moe.experts.0.w1"),
    EXPERTS_DOWN("mlp.experts.0.down_proj", "mlp.experts.down_proj", "block_sparse_moe.experts.0.w2");

    private final String modules;

    Projection(String... modules) {
        this.modules = String.join(" ", modules);
    }

    /** The names that it may have in a layer, from {@code layers.} on. One expert stands for all. */
    List<String> modulesIn(int layer) {
        return Stream.of(modules.split(" "))
                .map(module -> "layers." + layer + "." + module)
                .toList();
    }
}
