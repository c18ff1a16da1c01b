# Scenarios for ReplayBenchmark, by name. All are in calibrated timing.

# The plain kernel.
cube-4096:
  chip: Ascend950DT
  kernels: [{m: 4096, n: 4096, k: 4096, base_m: 256, base_n: 256}]
cube-8192:
  chip: Ascend950DT
  kernels: [{m: 8192, n: 8192, k: 8192, base_m: 256, base_n: 256}]
cube-16384:
  chip: Ascend950DT
  kernels: [{m: 16384, n: 16384, k: 16384, base_m: 256, base_n: 256}]
decode:
  chip: Ascend950DT
  kernels: [{m: 16, n: 27648, k: 5120, base_m: 16, base_n: 256}]

# Contention for HBM and L2's contents on all 36 cores.
two-streams:
  chip: Ascend950DT
  streams:
    - core_ids: 0-11
      kernels: [{m: 2048, n: 12288, k: 4096, base_m: 256, base_n: 256}]
    - core_ids: 12-35
      arrivals: {process: poisson, rate: 12000/s, count: 16}
      kernels: [{m: 16, n: 12288, k: 5120, base_m: 16, base_n: 256}]

# The other matmul strategies and data paths, as the library chooses them.
full-load:
  chip: Ascend950DT
  kernels: [{m: 4, n: 32000, k: 8192, trans_b: true, strategy: full_load}]
stream-k:
  chip: Ascend950DT
  kernels: [{m: 512, n: 512, k: 65536, strategy: stream_k}]
stream-k-last-round:
  chip: Ascend950PR
  kernels: [{m: 4096, n: 1280, k: 8192, trans_b: true, strategy: stream_k}]
split-k:
  chip: Ascend910B2
  kernels: [{m: 256, n: 256, k: 61440, strategy: split_k}]
iter-batch:
  chip: Ascend950DT
  kernels: [{batch: 4096, m: 64, n: 64, k: 64, strategy: iter_batch}]
merge-batch:
  chip: Ascend950DT
  kernels: [{batch: 16384, m: 8, n: 16, k: 256, strategy: merge_batch}]
grouped:
  chip: Ascend950DT
  kernels: [{n: 4096, k: 7168, group_list: [300, 0, 17, 64, 512, 1, 130, 0, 256, 40]}]
mxfp4:
  chip: Ascend950DT
  kernels: [{m: 4096, n: 4096, k: 8192, dtype: mxfp4}]
weight-only:
  chip: Ascend950DT
  kernels: [{m: 16, n: 13824, k: 5120, dtype_b: int8}]
epilogue:
  chip: Ascend910B2
  kernels: [{m: 4096, n: 4096, k: 4096, dtype: int8, epilogue: dequant}]

# Other ops.
attention:
  chip: Ascend950DT
  kernels: [{op: attention, heads: 16, q_len: 2048, head_dim: 128, causal: true}]
# The same work twice: as a user's program, found from the project's root, and built in.
flash-program: scenarios/examples/flash-attention.yaml
flash-built-in:
  chip: Ascend950PR
  kernels: [{op: attention, heads: 1, q_len: 8192, head_dim: 128, implementation: tuned}]
vector:
  chip: Ascend950DT
  kernels: [{op: vector, fn: gelu, m: 8192, n: 8192}]

# One layer of Llama 3 8B in decode, for 32 sequences of 2,048 tokens, as `aicsim import` writes it.
decode-layer:
  chip: Ascend950DT
  kernels:
    - {op: vector, fn: add_rms_norm, m: 32, n: 4096, l2: warm, tensor_c: normed}
    - {m: 32, n: 6144, k: 4096, trans_b: true, tensor_a: normed}
    - {op: vector, fn: rope, m: 32, n: 5120, l2: warm, head_dim: 128}
    - {op: copy, m: 32, n: 2048, l2: warm}
    - {op: attention, batch: 32, q_len: 1, kv_len: 2048, heads: 32, kv_heads: 8, head_dim: 128, page_tokens: 128, tensor_c: attended}
    - {m: 32, n: 4096, k: 4096, trans_b: true, tensor_a: attended, tensor_c: projected}
    - {op: vector, fn: add_rms_norm, m: 32, n: 4096, l2: warm, tensor_a: projected, tensor_c: normed_again}
    - {m: 32, n: 28672, k: 4096, trans_b: true, tensor_a: normed_again, tensor_c: gate_up}
    - {op: vector, fn: swiglu, m: 32, n: 14336, l2: warm, tensor_a: gate_up, tensor_c: hidden}
    - {m: 32, n: 4096, k: 14336, trans_b: true, tensor_a: hidden}

# Prefill beside decode, each on a quarter of that model's MLP. Most of its instructions are projected, and they count too.
sampled-study:
  chip: Ascend950PR
  fidelity: sampled
  streams:
    - core_ids: 0-15
      repeat: 15000
      kernels:
        - {m: 256, n: 7168, k: 4096, trans_b: true, tensor_c: gate_up}
        - {op: vector, fn: swiglu, m: 256, n: 3584, tensor_a: gate_up, tensor_c: hidden}
        - {m: 256, n: 4096, k: 3584, trans_b: true, tensor_a: hidden}
    - core_ids: 16-31
      arrivals: {process: poisson, rate: 5000/s, count: 10000}
      kernels:
        - {m: 16, n: 7168, k: 4096, trans_b: true}
        - {op: vector, fn: swiglu, m: 16, n: 3584, l2: warm}
        - {m: 16, n: 4096, k: 3584, trans_b: true}
