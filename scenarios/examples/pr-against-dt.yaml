# The 950PR against the 950DT, on three kernels with three different limits: L2, Cube and memory.
# The DT's 7.5 TB/s of L2 bandwidth is unconfirmed, so the last command shows what rests on it.
#
#   aicsim run scenarios/examples/pr-against-dt.yaml --set chip=Ascend950PR
#   aicsim run scenarios/examples/pr-against-dt.yaml
#   aicsim run scenarios/examples/pr-against-dt.yaml --set chip.bw_l2=5.2TB/s
version: 1
chip: Ascend950DT
kernels:
  # Each shape has a multiple of 288 tiles, which 32 and 36 cores both share evenly.
  - {name: small-tiles, m: 2304, n: 2048, k: 4096, trans_b: true, base_m: 128, base_n: 128, l2: warm}
  - {name: prefill, m: 4608, n: 4096, k: 4096, trans_b: true, base_m: 256, base_n: 256}
  - {name: decode, m: 16, n: 36864, k: 8192, trans_b: true, base_m: 16, base_n: 128, bypass: b}
