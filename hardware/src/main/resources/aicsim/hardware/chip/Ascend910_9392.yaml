# One die of an Ascend 910_9392 (Atlas A3).
like: Ascend910_9382
frequency: 1.85GHz
bw_l2: 4.88TB/s

sources:
  frequency: "CANN platform INI"
  bw_l2: "derived from the INI: 110 B/cycle x cores x clock"
