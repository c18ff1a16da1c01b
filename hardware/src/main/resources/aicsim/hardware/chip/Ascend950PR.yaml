# Ascend 950PR with 32 AI Cores.
cores: 32
frequency: 1.65GHz
bw_hbm: 1.6TB/s
bw_l2: 5.2TB/s
hbm_size: 128GiB
l2_size: 128MiB

sources:
  cores: "Ascend 950 whitepaper, as quoted"
  frequency: "CANN platform INI"
  bw_hbm: "Ascend 950 whitepaper, as quoted"
  bw_l2: "Ascend C samples (asc-devkit)"
  hbm_size: "Ascend 950 whitepaper, as quoted"
  l2_size: "Ascend 950 whitepaper, as quoted"
