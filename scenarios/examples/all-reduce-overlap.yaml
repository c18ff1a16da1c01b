# An all-reduce overlaps a matmul: one micro-batch's result is summed over 8 ranks while the next is being computed.
# The all-reduce holds no core, but each byte on the link costs 2.5 on HBM, from which the matmul streams its weights.
#
#   aicsim run scenarios/examples/all-reduce-overlap.yaml
#   aicsim run scenarios/examples/all-reduce-overlap.yaml --set fabric=circuit --set reconfigure=50us
version: 1
chip: Ascend950PR
streams:
  - name: compute
    kernels:
      - {name: gate_up, m: 128, n: 57344, k: 8192, trans_b: true, base_m: 128, base_n: 256, bypass: b}
  - name: communicate
    kernels:
      - {name: sum, op: all_reduce, bytes: 32MiB, ranks: 8, link_bw: 200GB/s, link_latency: 2us, fabric: packet}
