# Ascend 910B2.
cores: 24
frequency: 1.8GHz
bw_hbm: 1.6TB/s
bw_l2: 4.75TB/s
hbm_size: 64GiB
l2_size: 192MiB

sources:
  cores: "CANN platform INI"
  frequency: "CANN platform INI"
  bw_hbm: "Ascend C documentation (asc-devkit)"
  bw_l2: "derived from the INI: 110 B/cycle x cores x clock"
  hbm_size: "CANN platform INI"
  l2_size: "CANN platform INI"
