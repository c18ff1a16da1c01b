# What double buffering buys: the attention output projection of Llama 3 8B (4096 -> 4096) on 2304 tokens.
# Both kernels use the same tile. With one slot in L1 and L0, loading and multiplying take turns; with two, they overlap.
version: 1
chip: Ascend950DT
kernels:
  - &projection
    name: one-buffer
    m: 2304
    n: 4096
    k: 4096
    trans_b: true
    base_m: 256
    base_n: 256
    l1_buffers: 1
    l0_buffers: 1
  - <<: *projection
    name: two-buffers
    l1_buffers: 2
    l0_buffers: 2
