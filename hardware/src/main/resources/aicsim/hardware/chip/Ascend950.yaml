# What all Ascend 950 parts share. docs/chips.md explains each key.
l2_sharing: sliced
l1_size: 512KiB
l0a_size: 64KiB
l0b_size: 64KiB
l0c_size: 256KiB
ub_size: 253952
l0a_bytes_per_cycle: 256
l0b_bytes_per_cycle: 256
ub_bytes_per_cycle: 128
launch_us: 4.0
vector_launch_us: 3.0
mixed_launch_us: 0.1
queue_depth: 32
issue_cycles: 4
flag_cycles: 20
cross_core_flag_cycles: 200
mmad_cycles: 1
on_chip_latency_cycles: 30
vector_cycles: 35
vector_efficiency: 1
hbm_efficiency: 1
l2_read_efficiency: 1
l2_write_efficiency: 0.9
l2_usable: 0.69
bw_core_port: 214GB/s
bw_core_miss: 106GB/s
l2_latency_cycles: 253
miss_latency_cycles: 135
port_row_bytes: 60
hbm_row_bytes: 2
unaligned_load_row_bytes: 42
unaligned_store_row_bytes: 1500

sources:
  l2_sharing: "this project's specification; no vendor document shows slices"
  l1_size: "CANN platform INI"
  l0a_size: "CANN platform INI"
  l0b_size: "CANN platform INI"
  l0c_size: "CANN platform INI"
  ub_size: "CANN platform INI"
  l0a_bytes_per_cycle: "Ascend C documentation (asc-devkit)"
  l0b_bytes_per_cycle: "Ascend C documentation (asc-devkit)"
  ub_bytes_per_cycle: "Ascend C documentation (asc-devkit)"
  launch_us: "assumed"
  vector_launch_us: "assumed"
  mixed_launch_us: "assumed"
  queue_depth: "assumed equal to 910B"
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
