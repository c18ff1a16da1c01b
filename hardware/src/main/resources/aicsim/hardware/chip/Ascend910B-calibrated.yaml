version: 1
base: Ascend910B2
launch_us: 3.73
vector_launch_us: 1.5
mixed_launch_us: 8.21
grouped_launch_us: 1
queue_depth: 32
issue_cycles: 4
flag_cycles: 20
cross_core_flag_cycles: 200
mmad_cycles: 9
mmad_latency_cycles: 54
on_chip_latency_cycles: 28
vector_cycles: 24
vector_efficiency: 0.85
hbm_efficiency: 0.93
hbm_write_efficiency: 0.74
l2_read_efficiency: 1
l2_write_efficiency: 0.5
l2_usable: 0.968
bw_core_port: 232GB/s
bw_core_miss: 137GB/s
l2_latency_cycles: 42
miss_latency_cycles: 410
transfer_cycles: 21
request_bytes: 128
port_row_bytes: 270
aliased_row_bytes: 405
hbm_row_bytes: 30
split_line_cost: 1
unaligned_store_cost: 1

sources:
  launch_us: "fitted"
  vector_launch_us: "profiles of short vector kernels (msprof-analyze, oam-tools)"
  mixed_launch_us: "fitted"
  grouped_launch_us: "assumed: a few dependent reads from HBM"
  queue_depth: "Ascend C documentation (asc-devkit)"
  issue_cycles: "assumed"
  flag_cycles: "assumed"
  cross_core_flag_cycles: "assumed"
  mmad_cycles: "Ascend C samples (asc-devkit): Cube time of a large matmul"
  mmad_latency_cycles: "Ascend C samples (asc-devkit): Cube time of the single-buffered matmuls"
  on_chip_latency_cycles: "Ascend C documentation (asc-devkit)"
  vector_cycles: "cost model of pto-isa"
  vector_efficiency: "assumed"
  hbm_efficiency: "Ascend C samples (asc-devkit): a large copy"
  hbm_write_efficiency: "fitted"
  l2_read_efficiency: "Ascend C samples (asc-devkit): a copy from L2 reaches bw_l2"
  l2_write_efficiency: "Ascend C samples (asc-devkit): Fixpipe time of a large matmul"
  l2_usable: "fitted"
  bw_core_port: "fitted"
  bw_core_miss: "fitted"
  l2_latency_cycles: "fitted"
  miss_latency_cycles: "fitted"
  transfer_cycles: "Ascend C samples (asc-devkit): a stream of 128-byte loads"
  request_bytes: "msopprof, for loads to UB; those to L1 pay the rest as port_row_bytes"
  port_row_bytes: "fitted"
  aliased_row_bytes: "fitted"
  hbm_row_bytes: "assumed"
  split_line_cost: "fitted"
  unaligned_store_cost: "assumed: every request becomes two"
