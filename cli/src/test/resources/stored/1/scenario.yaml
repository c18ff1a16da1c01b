version: 1
chip: chip.yaml
timing: calibrated
seed: 7
streams:
  - name: layer
    core_ids: 0-2
    priority: 1
    warmup: 1
    arrivals: {process: poisson, rate: 20000/s, count: 4}
    sizes: {tokens: [16, 64]}
    kernels:
      - {name: norm, op: vector, fn: rms_norm, m: tokens, n: 512, dtype: bf16}
      - {name: project, m: tokens, n: 512, k: 512, dtype: bf16, tensor_b: weights, base_m: 64, base_n: 128, l1_buffers: 2}
      - {name: attend, op: attention, heads: 2, q_len: 128, head_dim: 64, causal: true}
  - name: prefetch
    core_ids: 3
    start: 5us
    arrivals: {process: replay, file: arrivals.csv}
    kernels:
      - {name: fetch, op: copy, to: l2, m: 512, n: 512, dtype: bf16, tensor_a: weights, rate: 100GB/s}
  - name: experts
    after: layer
    repeat: 2
    kernels:
      - {name: grouped, n: 256, k: 256, group_list: [20, 0, 44], bypass: b}
sweep:
  chip.bw_hbm: [1TB/s, 2TB/s]
