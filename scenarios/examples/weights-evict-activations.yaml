# Streamed weights evict reused activations. Each request works on the same 32 MiB of activations, and then reads 224 MiB
# of weights once. The weights push the activations out of L2 before they are needed again, unless they bypass it.
#
#   aicsim run scenarios/examples/weights-evict-activations.yaml
#   aicsim run scenarios/examples/weights-evict-activations.yaml --set bypass=b
version: 1
chip: Ascend950PR
streams:
  - name: layer
    repeat: 5
    warmup: 1
    kernels:
      - {name: norm, op: vector, fn: rms_norm, m: 4096, n: 4096, tensor_a: activations, tensor_c: activations}
      - {name: gate_up, m: 16, n: 28672, k: 4096, trans_b: true, base_m: 16, base_n: 128, tensor_b: weights}
