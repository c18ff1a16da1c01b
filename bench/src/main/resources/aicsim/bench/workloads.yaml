# Scenarios for ReplayBenchmark, by name. All are in calibrated timing.

# The plain kernel.
cube-4096:
  chip: Ascend950DT
  kernels: [{m: 4096, n: 4096, k: 4096, base_m: 256, base_n: 256}]
cube-8192:
  chip: Ascend950DT
  kernels: [{m: 8192, n: 8192, k: 8192, base_m: 256, base_n: 256}]
cube-16384:
  chip: Ascend950DT
  kernels: [{m: 16384, n: 16384, k: 16384, base_m: 256, base_n: 256}]
decode:
  chip: Ascend950DT
  kernels: [{m: 16, n: 27648, k: 5120, base_m: 16, base_n: 256}]

# Contention for HBM and L2's contents on all 36 cores.
two-streams:
  chip: Ascend950DT
  streams:
    - core_ids: 0-11
      kernels: [{m: 2048, n: 12288, k: 4096, base_m: 256, base_n: 256}]
    - core_ids: 12-35
      arrivals: {process: poisson, rate: 12000/s, count: 16}
      kernels: [{m: 16, n: 12288, k: 5120, base_m: 16, base_n: 256}]
