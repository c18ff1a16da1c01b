# What all Ascend 910B (Atlas A2) parts share. docs/chips.md explains each key.
l2_sharing: pooled
l1_size: 512KiB
l0a_size: 64KiB
l0b_size: 64KiB
l0c_size: 128KiB
ub_size: 196608
l0a_bytes_per_cycle: 256
l0b_bytes_per_cycle: 128
ub_bytes_per_cycle: 128
launch_us: 5.2
vector_launch_us: 3.0
mixed_launch_us: 5
queue_depth: 32
issue_cycles: 8
flag_cycles: 12
cross_core_flag_cycles: 200
mmad_cycles: 9
on_chip_latency_cycles: 28
vector_cycles: 24
vector_efficiency: 0.85
hbm_efficiency: 0.95
l2_read_efficiency: 1
l2_write_efficiency: 0.7
l2_usable: 0.65
bw_core_port: 257GB/s
bw_core_miss: 124GB/s
l2_latency_cycles: 50
miss_latency_cycles: 39
port_row_bytes: 361
hbm_row_bytes: 100
unaligned_load_row_bytes: 600
unaligned_store_row_bytes: 0

sources:
  l2_sharing: "assumed: one core exceeds its even share (mskpp)"
  l1_size: "CANN platform INI"
  l0a_size: "CANN platform INI"
  l0b_size: "CANN platform INI"
  l0c_size: "CANN platform INI"
  ub_size: "CANN platform INI"
  l0a_bytes_per_cycle: "Ascend C documentation (asc-devkit); the INI states twice this"
  l0b_bytes_per_cycle: "Ascend C documentation (asc-devkit); the INI states twice this"
  ub_bytes_per_cycle: "unused: this family has no such path"
  launch_us: "assumed"
  vector_launch_us: "assumed"
  mixed_launch_us: "assumed"
  queue_depth: "Ascend C documentation (asc-devkit)"
  issue_cycles: "assumed"
  flag_cycles: "assumed"
  cross_core_flag_cycles: "assumed"
  mmad_cycles: "assumed"
  on_chip_latency_cycles: "Ascend C documentation (asc-devkit)"
  vector_cycles: "cost model of pto-isa"
  vector_efficiency: "assumed"
  hbm_efficiency: "assumed"
  l2_read_efficiency: "assumed"
  l2_write_efficiency: "assumed"
  l2_usable: "assumed"
  bw_core_port: "assumed"
  bw_core_miss: "assumed"
  l2_latency_cycles: "assumed"
  miss_latency_cycles: "assumed"
  port_row_bytes: "assumed"
  hbm_row_bytes: "assumed"
  unaligned_load_row_bytes: "assumed"
  unaligned_store_row_bytes: "assumed"
