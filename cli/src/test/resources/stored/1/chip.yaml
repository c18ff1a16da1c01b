version: 1
base: Ascend950DT
name: four-cores
cores: 4
frequency: 1GHz
bw_hbm: 1TB/s
bw_l2: 2TB/s
l2_size: 16MiB
l2_sharing: sliced
launch_us: 3
sources: {bw_l2: "a proposal"}
