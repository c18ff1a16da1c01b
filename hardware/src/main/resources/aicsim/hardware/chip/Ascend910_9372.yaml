# One die of an Ascend 910_9372 (Atlas A3).
like: Ascend910_9382
cores: 20
bw_l2: 3.96TB/s

sources:
  cores: "CANN platform INI"
  bw_l2: "derived from the INI: 110 B/cycle x cores x clock"
