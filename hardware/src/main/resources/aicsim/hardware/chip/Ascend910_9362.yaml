# One die of an Ascend 910_9362 (Atlas A3).
like: Ascend910_9382
cores: 20
frequency: 1.5GHz
bw_l2: 3.30TB/s
l2_size: 168MiB

sources:
  cores: "CANN platform INI"
  frequency: "CANN platform INI"
  bw_l2: "derived from the INI: 110 B/cycle x cores x clock"
  l2_size: "CANN platform INI"
