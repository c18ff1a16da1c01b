# Prefetch helps until it saturates. While an all-reduce leaves HBM nearly idle, a DMA engine brings the first part of
# the next matmul's weights into L2: gate_up of QwQ-32B on 4 ranks, 135 MiB. Every byte still crosses HBM once, so the
# gain stops when HBM has no idle time left.
#
#   aicsim run scenarios/examples/prefetch.yaml
#   aicsim sweep scenarios/examples/prefetch.yaml --out prefetch.csv
version: 1
chip: Ascend950PR
streams:
  - name: decode
    kernels:
      - {name: sum, op: all_reduce, bytes: 160KiB, ranks: 4, link_bw: 100GB/s, link_latency: 2us, fabric: packet}
      # One tile for each core, so that the first rows of the weights serve them all.
      - {name: gate_up, m: 16, n: 13824, k: 5120, base_m: 16, base_n: 432, tensor_b: weights}
  - name: prefetch
    kernels:
      - {name: weights, op: copy, to: l2, m: 5120, n: 13824, first_bytes: 32MiB, tensor_a: weights}
sweep:
  first_bytes: [0, 16MiB, 32MiB, 48MiB, 64MiB, 80MiB, 96MiB, 112MiB, 135MiB]
