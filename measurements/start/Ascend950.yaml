# Where the fit of the Ascend950 presets starts: published figures, and guesses where there are none.
version: 1
base: Ascend950PR
launch_us: 2.5
vector_launch_us: 1.67
mixed_launch_us: 1
grouped_launch_us: 1
matmul_tile_cycles: 300
bw_shared_miss: 130GB/s
refetch_share: 0.2
queue_depth: 32
issue_cycles: 4
flag_cycles: 8
cross_core_flag_cycles: 200
mmad_cycles: 3
mmad_latency_cycles: 90
on_chip_latency_cycles: 30
vector_cycles: 35
vector_efficiency: 1
hbm_efficiency: 1
hbm_write_efficiency: 0.85
l2_read_efficiency: 1
l2_write_efficiency: 0.8
l2_usable: 0.8
bw_core_port: 200GB/s
bw_core_miss: 140GB/s
l2_latency_cycles: 220
miss_latency_cycles: 200
transfer_cycles: 39
request_bytes: 128
port_row_bytes: 30
aliased_row_bytes: 0
miss_row_share: 0
hbm_row_bytes: 10
split_line_cost: 0.1
unaligned_store_row_bytes: 512
vector_setup_cycles: 500
vector_row_setup_cycles: 515
vector_tile_cycles: 80
vector_cost_rms_norm: 1.34
vector_cost_softmax: 1.25
vector_cost_quant: 2.18
vector_cost_static_quant: 1.34
vector_cost_add_rms_norm: 1.34
vector_cost_add_rms_norm_quant: 5.81
vector_cost_swiglu_quant: 2.93
vector_cost_dequant_swiglu_quant: 2.69
vector_cost_layer_norm: 1.34
vector_cost_rope: 1.34
vector_cost_moe_gating_topk: 1.71
vector_setup_add_rms_norm_quant: 8090
vector_setup_swiglu_quant: 2980
vector_setup_dequant_swiglu_quant: 1040
attention_start_cycles: 6500
attention_task_cycles: 600
attention_mask_cycles: 10
attention_step_cycles: 0
attention_decode_step_cycles: 0
attention_latent_step_cycles: 400
attention_page_cycles: 100
collective_launch_us: 2.8
bulk_launch_us: 95
moe_launch_us: 11
handshake_trips: 1
peer_us: 0.12
barrier_stage_us: 3.6
bulk_link_efficiency: 0.97
link_efficiency: 0.65
bw_core_link: 26GB/s
moe_token_cycles: 2100
matmul_start_cycles: 0
quant_start_cycles: 0
uneven_pitch_cost: 0
vector_block_us: 0
vector_turn_cycles: 0
vector_shared_row_cycles: 0
vector_round_trip_cycles: 0
vector_conflict_cycles: 0
vector_unaligned_row_cycles: 0
vector_setup_static_quant: 0
vector_setup_layer_norm: 0
vector_trip_rms_norm: 1
vector_trip_add_rms_norm: 1

sources:
  launch_us: "assumed: msmodeling has 5, and profiles show 1 to 3"
  vector_launch_us: "an earlier fit to published times of vector kernels"
  mixed_launch_us: "assumed: the CATLASS documentation has 1 to 5"
  grouped_launch_us: "assumed: a few dependent reads from HBM"
  matmul_tile_cycles: "assumed equal to 910B"
  bw_shared_miss: "assumed"
  refetch_share: "assumed"
  queue_depth: "assumed equal to 910B"
  issue_cycles: "assumed"
  flag_cycles: "Ascend C samples (asc-devkit): the gap between the pipes of the single-buffered matmuls"
  cross_core_flag_cycles: "assumed"
  mmad_cycles: "Ascend C samples (asc-devkit): Cube time of a large matmul"
  mmad_latency_cycles: "Ascend C samples (asc-devkit): Cube time of the single-buffered matmuls"
  on_chip_latency_cycles: "Ascend C documentation (asc-devkit)"
  vector_cycles: "cost model of pto-isa"
  vector_efficiency: "assumed"
  hbm_efficiency: "Ascend C samples (asc-devkit): a large copy reaches the data-sheet rate"
  hbm_write_efficiency: "assumed"
  l2_read_efficiency: "Ascend C samples (asc-devkit): a copy from L2 reaches bw_l2"
  l2_write_efficiency: "msopprof: Fixpipe reaches 130 of 163 GB/s"
  l2_usable: "assumed"
  bw_core_port: "mskpp: one core at its peak; unused while L2 is sliced"
  bw_core_miss: "assumed"
  l2_latency_cycles: "mskpp: the shortest load"
  miss_latency_cycles: "assumed: the cost model of pypto has 150"
  transfer_cycles: "Ascend C samples (asc-devkit): a stream of 128-byte loads"
  request_bytes: "msopprof"
  port_row_bytes: "assumed"
  aliased_row_bytes: "assumed: addresses are interleaved by XOR"
  miss_row_share: "neutral: it did not pay under cross-validation"
  hbm_row_bytes: "assumed"
  split_line_cost: "assumed"
  unaligned_store_row_bytes: "assumed: one more line"
  vector_setup_cycles: "assumed equal to 910B"
  vector_row_setup_cycles: "an earlier fit to published times of vector kernels"
  vector_tile_cycles: "assumed equal to 910B"
  vector_cost_rms_norm: "an earlier fit to published times of vector kernels"
  vector_cost_softmax: "an earlier fit to published times of vector kernels"
  vector_cost_quant: "an earlier fit to published times of vector kernels"
  vector_cost_static_quant: "assumed equal to that of rms_norm"
  vector_cost_add_rms_norm: "assumed equal to that of rms_norm"
  vector_cost_add_rms_norm_quant: "an earlier fit to published times of vector kernels"
  vector_cost_swiglu_quant: "an earlier fit to published times of vector kernels"
  vector_cost_dequant_swiglu_quant: "an earlier fit to published times of vector kernels"
  vector_cost_layer_norm: "assumed equal to that of rms_norm"
  vector_cost_rope: "assumed equal to that of rms_norm"
  vector_cost_moe_gating_topk: "assumed equal to 910B"
  vector_setup_add_rms_norm_quant: "an earlier fit to published times of vector kernels"
  vector_setup_swiglu_quant: "an earlier fit to published times of vector kernels"
  vector_setup_dequant_swiglu_quant: "an earlier fit to published times of vector kernels"
  attention_start_cycles: "chosen to match published times of attention"
  attention_task_cycles: "chosen to match published times of attention"
  attention_mask_cycles: "chosen to match published times of attention"
  attention_step_cycles: "assumed: hidden behind other work in every published time"
  attention_decode_step_cycles: "assumed: hidden behind other work in every published time"
  attention_latent_step_cycles: "chosen to match published times of attention"
  attention_page_cycles: "assumed: a read of the block table"
  collective_launch_us: "assumed from published times of an A3"
  bulk_launch_us: "assumed from published times of an A3"
  moe_launch_us: "assumed from published times of an A3"
  handshake_trips: "assumed: one exchange of flags"
  peer_us: "assumed from published times of an A3"
  barrier_stage_us: "assumed from published times of an A3"
  bulk_link_efficiency: "assumed from published times of an A3"
  link_efficiency: "assumed from published times of an A3"
  bw_core_link: "assumed from published times of an A3"
  moe_token_cycles: "assumed from published times of an A3"
  matmul_start_cycles: "assumed: launch_us includes it"
  quant_start_cycles: "assumed"
  uneven_pitch_cost: "assumed: addresses are interleaved by XOR"
  vector_block_us: "assumed: published times show none"
  vector_turn_cycles: "assumed: published times show none"
  vector_shared_row_cycles: "assumed: published times show none"
  vector_round_trip_cycles: "assumed: published times show none"
  vector_conflict_cycles: "assumed: published times show none"
  vector_unaligned_row_cycles: "assumed: published times show none"
  vector_setup_static_quant: "assumed: no more than other functions that work by rows"
  vector_setup_layer_norm: "assumed: no more than other functions that work by rows"
  vector_trip_rms_norm: "assumed: published times show none"
  vector_trip_add_rms_norm: "assumed equal to that of rms_norm"
