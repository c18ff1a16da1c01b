# One die of an Ascend 910_9363 (Atlas A3).
like: Ascend910_9382
cores: 20
frequency: 1.5GHz
bw_hbm: 0.8TB/s
bw_l2: 3.30TB/s
hbm_size: 32GiB
l2_size: 168MiB

sources:
  cores: "CANN platform INI"
  frequency: "CANN platform INI"
  bw_hbm: "assumed: half the stacks, as on the 910B4"
  bw_l2: "derived from the INI: 110 B/cycle x cores x clock"
  hbm_size: "CANN platform INI"
  l2_size: "CANN platform INI"
