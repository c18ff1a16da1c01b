version: 1
chip: Ascend950PR
streams:
  - name: prefill
    core_ids: 0-15
    repeat: 4
    kernels:
      - {name: up, m: 512, n: 14336, k: 4096}
  - name: decode
    core_ids: 16-31
    repeat: 12
    kernels:
      - {name: up, m: 16, n: 14336, k: 4096}
