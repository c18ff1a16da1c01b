version: 1
streams:
  - {name: a, kernels: [{m: 16, n: 64, k: 64}]}
  - {name: b, kernels: [{op: vector, fn: gelu, m: 16, n: 64}]}
sweep:
  m: [16, 32]
