version: 1
base: Ascend950PR
launch_us: 1.61
vector_launch_us: 2.59
mixed_launch_us: 0.65
grouped_launch_us: 2.36
queue_depth: 32
issue_cycles: 4
flag_cycles: 20
cross_core_flag_cycles: 200
mmad_cycles: 3
mmad_latency_cycles: 90
on_chip_latency_cycles: 30
vector_cycles: 35
vector_efficiency: 1
hbm_efficiency: 1
hbm_write_efficiency: 0.817
l2_read_efficiency: 1
l2_write_efficiency: 0.707
l2_usable: 0.758
bw_core_port: 200GB/s
bw_core_miss: 137GB/s
l2_latency_cycles: 303
miss_latency_cycles: 154
transfer_cycles: 39
request_bytes: 128
port_row_bytes: 54
aliased_row_bytes: 0
hbm_row_bytes: 6
split_line_cost: 0.06
unaligned_store_cost: 1.92

sources:
  launch_us: "fitted"
  vector_launch_us: "fitted"
  mixed_launch_us: "fitted"
  grouped_launch_us: "fitted"
  queue_depth: "assumed equal to 910B"
  issue_cycles: "assumed"
  flag_cycles: "assumed"
  cross_core_flag_cycles: "assumed"
  mmad_cycles: "Ascend C samples (asc-devkit): Cube time of a large matmul"
  mmad_latency_cycles: "Ascend C samples (asc-devkit): Cube time of the single-buffered matmuls"
  on_chip_latency_cycles: "Ascend C documentation (asc-devkit)"
  vector_cycles: "cost model of pto-isa"
  vector_efficiency: "assumed"
  hbm_efficiency: "Ascend C samples (asc-devkit): a large copy reaches the data-sheet rate"
  hbm_write_efficiency: "fitted"
  l2_read_efficiency: "Ascend C samples (asc-devkit): a copy from L2 reaches bw_l2"
  l2_write_efficiency: "fitted"
  l2_usable: "fitted"
  bw_core_port: "mskpp: one core at its peak; unused while L2 is sliced"
  bw_core_miss: "fitted"
  l2_latency_cycles: "fitted"
  miss_latency_cycles: "fitted"
  transfer_cycles: "Ascend C samples (asc-devkit): a stream of 128-byte loads"
  request_bytes: "msopprof"
  port_row_bytes: "fitted"
  aliased_row_bytes: "assumed: addresses are interleaved by XOR"
  hbm_row_bytes: "fitted"
  split_line_cost: "fitted"
  unaligned_store_cost: "fitted"
