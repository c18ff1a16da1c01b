# When does more L2 bandwidth stop paying, and how does that depend on the number of cores?
#
#   aicsim sweep scenarios/examples/l2-bandwidth-sweep.yaml --out l2.csv
#
# One decoder layer in the shape of Llama 3 8B (hidden size 4096, 32 heads, 8 KV heads, MLP size 14336), on a prompt
# of 2048 tokens. The attention between qkv and out is left out. `aicsim run` replays the file as written.
version: 1
chip: Ascend950DT
kernels:
  - {name: norm1, op: vector, fn: rms_norm, m: 2048, n: 4096, tensor_a: x, tensor_c: normed}
  - {name: qkv, m: 2048, n: 6144, k: 4096, trans_b: true, tensor_a: normed}
  - {name: out, m: 2048, n: 4096, k: 4096, trans_b: true, tensor_c: attended}
  - {name: norm2, op: vector, fn: rms_norm, m: 2048, n: 4096, tensor_a: attended, tensor_c: normed}
  - {name: gate_up, m: 2048, n: 28672, k: 4096, trans_b: true, tensor_a: normed}
  - {name: swiglu, op: vector, fn: swiglu, m: 2048, n: 14336, tensor_c: hidden}
  - {name: down, m: 2048, n: 4096, k: 14336, trans_b: true, tensor_a: hidden}
sweep:
  chip.cores: {from: 24, to: 48, step: 4}
  chip.bw_l2: {from: 4TB/s, to: 10TB/s, step: 0.5TB/s}
