# Ascend 950PR with 28 AI Cores.
cores: 28
frequency: 1.65GHz
bw_hbm: 1.4TB/s
bw_l2: 5.2TB/s
hbm_size: 112GiB
l2_size: 112MiB

sources:
  cores: "Ascend 950 whitepaper, as quoted"
  frequency: "CANN platform INI"
  bw_hbm: "Ascend 950 whitepaper, as quoted"
  bw_l2: "assumed equal to the 32-core part; the INI implies 4.62 TB/s"
  hbm_size: "Ascend 950 whitepaper, as quoted"
  l2_size: "Ascend 950 whitepaper, as quoted"
