# Ascend 910B4.
cores: 20
frequency: 1.5GHz
bw_hbm: 0.8TB/s
bw_l2: 3.3TB/s
hbm_size: 32GiB
l2_size: 96MiB

sources:
  cores: "CANN platform INI"
  frequency: "CANN platform INI"
  bw_hbm: "roofline table of msopprof"
  bw_l2: "derived from the INI: 110 B/cycle x cores x clock"
  hbm_size: "CANN platform INI"
  l2_size: "CANN platform INI"
