# Every op and every strategy, so that a result has all the fields that it can have.
version: 1
chip: Ascend950PR
streams:
  - name: matmuls
    core_ids: 0-3
    arrivals: {process: poisson, rate: 1000/s, count: 2}
    kernels:
      - {m: 64, n: 64, k: 256, strategy: plain, order: swizzle}
      - {m: 64, n: 64, k: 256, strategy: plain, order: sliding_window, dtype: mxfp8}
      - {m: 64, n: 64, k: 256, strategy: plain, order: super_tiles, super_m: 2, super_n: 2}
      - {m: 64, n: 64, k: 256, strategy: plain, order: blocks, block_m: 64, block_n: 64}
      - {m: 64, n: 64, k: 256, strategy: plain, dtype_b: int8, epilogue: gelu}
      - {m: 64, n: 64, k: 256, strategy: full_load}
      - {m: 64, n: 64, k: 2048, strategy: stream_k}
      - {m: 64, n: 64, k: 2048, strategy: split_k}
      - {batch: 16, m: 16, n: 16, k: 64, strategy: iter_batch}
      - {batch: 16, m: 16, n: 16, k: 64, strategy: merge_batch}
      - {group_list: 16 32, n: 64, k: 64, strategy: grouped}
  - name: others
    core_ids: 4-5
    kernels:
      - {op: vector, fn: rms_norm, m: 16, n: 256}
      - {op: copy, bytes: 64KiB}
      - {op: copy, bytes: 64KiB, rate: 100GB/s}
      - {op: copy, to: l1, m: 128, n: 256, tile_rows: 64, tile_columns: 256}
      - {op: attention, heads: 2, q_len: 64, head_dim: 64, causal: true}
      - {op: all_reduce, bytes: 64KiB, ranks: 4, link_bw: 100GB/s, link_latency: 1us}
      - {op: program, time: 1us}
