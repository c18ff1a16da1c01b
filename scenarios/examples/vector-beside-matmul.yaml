# A vector kernel takes a matmul's L2 slice. The two use different engines of the same AI Cores, so neither waits for a
# core, and their data is in L2. But each AI Core has one slice of the read port. With a pooled port they lose little.
#
#   aicsim run scenarios/examples/vector-beside-matmul.yaml
#   aicsim run scenarios/examples/vector-beside-matmul.yaml --set chip.l2_sharing=pooled --set chip.bw_core_port=1TB/s
version: 1
chip: Ascend950PR
fidelity: sampled
streams:
  - name: matmul
    core_ids: 0-15
    repeat: 10000
    kernels:
      - {name: projection, m: 1024, n: 2048, k: 4096, trans_b: true, base_m: 256, base_n: 256, l2: warm}
  - name: vector
    core_ids: 0-15
    repeat: 130000
    kernels:
      - {name: residual, op: vector, fn: add, m: 1024, n: 2048, l2: warm, tensor_a: x, tensor_b: y, tensor_c: x}
