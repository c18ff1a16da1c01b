# A decode tenant beside a prefill that takes as much of HBM as it can get. A limit on the prefill rescues the decode's
# tail, and the sweep shows what that costs the prefill. Each runs one rank's half of an MLP of Llama 3 8B.
#
#   aicsim sweep scenarios/examples/rescue-decode.yaml --out rescue.csv
#   aicsim run scenarios/examples/rescue-decode.yaml --set decode.hbm_weight=8
version: 1
chip: Ascend950PR
fidelity: sampled
streams:
  - name: prefill
    core_limit: 20
    repeat: 6000
    kernels:
      - {name: gate_up, m: 256, n: 14336, k: 4096, trans_b: true}
      - {name: down, m: 256, n: 4096, k: 7168, trans_b: true}
  - name: decode
    core_limit: 12
    arrivals: {process: poisson, rate: 3000/s, count: 4000}
    kernels:
      - {name: gate_up, m: 16, n: 14336, k: 4096, trans_b: true}
      - {name: down, m: 16, n: 4096, k: 7168, trans_b: true}
sweep:
  prefill.bw_hbm_limit: [1600GB/s, 700GB/s, 400GB/s]
