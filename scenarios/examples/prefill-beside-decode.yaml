# Prefill beside decode on split cores: in each, one rank's half of an MLP of Llama 3 8B. They share no core, only L2
# and HBM. Decode streams its weights and needs all the HBM bandwidth that it can get, so it suffers more.
#
#   aicsim run scenarios/examples/prefill-beside-decode.yaml
#   aicsim run scenarios/examples/prefill-beside-decode.yaml --set chip.bw_hbm=4TB/s
version: 1
chip: Ascend950PR
fidelity: sampled
streams:
  - name: prefill
    core_ids: 0-15
    repeat: 10000
    kernels:
      - {name: gate_up, m: 512, n: 14336, k: 4096, trans_b: true, tensor_c: gate_up}
      - {name: swiglu, op: vector, fn: swiglu, m: 512, n: 7168, tensor_a: gate_up, tensor_c: hidden}
      - {name: down, m: 512, n: 4096, k: 7168, trans_b: true, tensor_a: hidden}
  - name: decode
    core_ids: 16-31
    arrivals: {process: poisson, rate: 3000/s, count: 15000}
    kernels:
      - {name: gate_up, m: 16, n: 14336, k: 4096, trans_b: true}
      - {name: swiglu, op: vector, fn: swiglu, m: 16, n: 7168, l2: warm}
      - {name: down, m: 16, n: 4096, k: 7168, trans_b: true}
