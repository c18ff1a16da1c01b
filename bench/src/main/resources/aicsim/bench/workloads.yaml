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
vector:
  chip: Ascend950DT
  kernels: [{op: vector, fn: gelu, m: 8192, n: 8192}]
