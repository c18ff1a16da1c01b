# Three tenants on split cores of one chip, each with one rank's quarter of a layer of Llama 3 8B: 100,000 requests in all.
version: 1
chip: Ascend910B2
streams:
  - name: chat
    core_ids: 0-7
    arrivals: {process: poisson, rate: 1800/s, count: 48000}
    sizes: {batch: [4, 8, 16], tokens: [4, 8, 16], new: [1], context: [512, 1024, 2048]}
    kernels: &layer
      - {name: input_norm, op: vector, fn: add_rms_norm, m: tokens, n: 4096, l2: warm}
      - {name: qkv_proj, m: tokens, n: 1536, k: 4096, trans_b: true}
      - {name: rope, op: vector, fn: rope, m: tokens, n: 1280, head_dim: 128, l2: warm}
      - {name: attention, op: attention, batch: batch, q_len: new, kv_len: context, heads: 8, kv_heads: 2, head_dim: 128}
      - {name: o_proj, m: tokens, n: 4096, k: 1024, trans_b: true}
      - {name: post_attention_norm, op: vector, fn: add_rms_norm, m: tokens, n: 4096, l2: warm}
      - {name: gate_up_proj, m: tokens, n: 7168, k: 4096, trans_b: true}
      - {name: swiglu, op: vector, fn: swiglu, m: tokens, n: 3584, l2: warm}
      - {name: down_proj, m: tokens, n: 4096, k: 3584, trans_b: true}
  - name: batch
    core_ids: 8-15
    arrivals: {process: poisson, rate: 1350/s, count: 36000}
    sizes: {batch: [32], tokens: [32], new: [1], context: [512]}
    kernels: *layer
  - name: prefill
    core_ids: 16-23
    arrivals: {process: poisson, rate: 600/s, count: 16000}
    sizes: {batch: [1], tokens: [256], new: [256], context: [256]}
    kernels: *layer
