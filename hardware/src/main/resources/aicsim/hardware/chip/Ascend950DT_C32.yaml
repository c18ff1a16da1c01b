# Ascend 950DT with 32 AI Cores.
cores: 32
frequency: 1.65GHz
bw_hbm: 4TB/s
bw_l2: 7.5TB/s
hbm_size: 144GiB
l2_size: 128MiB

sources:
  cores: "Ascend 950 whitepaper, as quoted"
  frequency: "CANN platform INI"
  bw_hbm: "Ascend 950 whitepaper, as quoted"
  bw_l2: "assumed by this project; no vendor document confirms it"
  hbm_size: "Ascend 950 whitepaper, as quoted"
  l2_size: "Ascend 950 whitepaper, as quoted"
