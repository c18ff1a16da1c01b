# Where the fit of the Ascend910B presets starts: published figures, and guesses where there are none.
version: 1
base: Ascend910B2
launch_us: 1.5
vector_launch_us: 0.9
mixed_launch_us: 2
grouped_launch_us: 3
matmul_start_cycles: 3600
quant_start_cycles: 11500
matmul_tile_cycles: 300
bw_shared_miss: 210GB/s
uneven_pitch_cost: 0.16
refetch_share: 0.85
queue_depth: 32
issue_cycles: 4
flag_cycles: 7
cross_core_flag_cycles: 200
mmad_cycles: 9
mmad_latency_cycles: 54
on_chip_latency_cycles: 28
vector_cycles: 24
vector_efficiency: 0.85
hbm_efficiency: 0.93
hbm_write_efficiency: 0.7
l2_read_efficiency: 1
l2_write_efficiency: 0.5
l2_usable: 0.8
bw_core_port: 257GB/s
bw_core_miss: 140GB/s
l2_latency_cycles: 180
miss_latency_cycles: 200
transfer_cycles: 21
request_bytes: 128
port_row_bytes: 256
aliased_row_bytes: 256
miss_row_share: 1
hbm_row_bytes: 45
split_line_cost: 0.9
unaligned_store_row_bytes: 512
vector_block_us: 0.08
vector_turn_cycles: 186
vector_setup_cycles: 500
vector_row_setup_cycles: 1790
vector_tile_cycles: 80
vector_round_trip_cycles: 185
vector_conflict_cycles: 0.7
vector_unaligned_row_cycles: 45.9
vector_cost_rms_norm: 1.15
vector_cost_softmax: 1.99
vector_cost_quant: 1.4
vector_cost_static_quant: 1.65
vector_cost_add_rms_norm: 1.43
vector_cost_add_rms_norm_quant: 2.01
vector_cost_swiglu_quant: 1.7
vector_cost_dequant_swiglu_quant: 2.82
vector_cost_layer_norm: 1.87
vector_cost_rope: 2.29
vector_cost_moe_gating_topk: 1.5
vector_setup_static_quant: 9350
vector_setup_layer_norm: 5110
vector_trip_add_rms_norm: 3.18
vector_trip_rms_norm: 3.18
vector_shared_row_cycles: 136
attention_start_cycles: 31000
attention_task_cycles: 3200
attention_mask_cycles: 34
attention_step_cycles: 940
attention_decode_step_cycles: 450
attention_latent_step_cycles: 910
attention_page_cycles: 100
collective_launch_us: 2.8
bulk_launch_us: 95
moe_launch_us: 14
handshake_trips: 1
peer_us: 0.12
barrier_stage_us: 3.6
bulk_link_efficiency: 0.97
link_efficiency: 0.72
bw_core_link: 26GB/s
moe_token_cycles: 3600
vector_setup_add_rms_norm_quant: 0
vector_setup_swiglu_quant: 0
vector_setup_dequant_swiglu_quant: 0

sources:
  launch_us: "profiles (oam-tools, msprof-analyze): a short matmul's task time less its cores' time"
  vector_launch_us: "profiles of a training step (msinsight): vector kernels on one core"
  mixed_launch_us: "assumed: the CATLASS documentation has 1 to 5"
  grouped_launch_us: "an earlier fit to published times of matmuls"
  matmul_start_cycles: "profiles (oam-tools, msinsight): the scalar time that does not grow with the work"
  quant_start_cycles: "an earlier fit to published times of matmuls"
  matmul_tile_cycles: "profiles (msinsight): scalar time against the count of tiles"
  bw_shared_miss: "assumed"
  uneven_pitch_cost: "an earlier fit to published times of matmuls"
  refetch_share: "an earlier fit to published times of matmuls"
  queue_depth: "Ascend C documentation (asc-devkit)"
  issue_cycles: "assumed"
  flag_cycles: "Ascend C samples (asc-devkit): the gap between the pipes of the single-buffered matmuls"
  cross_core_flag_cycles: "assumed"
  mmad_cycles: "Ascend C samples (asc-devkit): Cube time of a large matmul"
  mmad_latency_cycles: "Ascend C samples (asc-devkit): Cube time of the single-buffered matmuls"
  on_chip_latency_cycles: "Ascend C documentation (asc-devkit)"
  vector_cycles: "cost model of pto-isa"
  vector_efficiency: "assumed"
  hbm_efficiency: "Ascend C samples (asc-devkit): a large copy"
  hbm_write_efficiency: "profiles of a training step (msinsight): element-wise kernels far larger than L2"
  l2_read_efficiency: "Ascend C samples (asc-devkit): a copy from L2 reaches bw_l2"
  l2_write_efficiency: "Ascend C samples (asc-devkit): Fixpipe time of a large matmul"
  l2_usable: "assumed; profiles of a training step (msinsight) agree, in which inputs are still in L2"
  bw_core_port: "msopprof: one core at its peak"
  bw_core_miss: "assumed"
  l2_latency_cycles: "mskpp: the shortest load"
  miss_latency_cycles: "assumed: the cost model of pypto has 150"
  transfer_cycles: "Ascend C samples (asc-devkit): a stream of 128-byte loads"
  request_bytes: "msopprof, for loads to UB; those to L1 pay the rest as port_row_bytes"
  port_row_bytes: "assumed: one request to L1"
  aliased_row_bytes: "assumed: the CATLASS documentation warns of such pitches"
  miss_row_share: "assumed"
  hbm_row_bytes: "an earlier fit to published times of matmuls"
  split_line_cost: "assumed"
  unaligned_store_row_bytes: "assumed: one more line"
  vector_block_us: "profiles of a training step (msinsight): short casts on 1 to 40 cores"
  vector_turn_cycles: "an earlier fit to published times of vector kernels"
  vector_setup_cycles: "profiles of a training step (msinsight): scalar time of short kernels"
  vector_row_setup_cycles: "an earlier fit to published times of vector kernels"
  vector_tile_cycles: "profiles of a training step (msinsight): scalar time of long casts and adds"
  vector_round_trip_cycles: "an earlier fit to published times of vector kernels"
  vector_conflict_cycles: "Ascend C samples (asc-devkit): Vector time of an add"
  vector_unaligned_row_cycles: "an earlier fit to published times of vector kernels"
  vector_cost_rms_norm: "an earlier fit to published times of vector kernels"
  vector_cost_softmax: "an earlier fit to published times of vector kernels"
  vector_cost_quant: "an earlier fit to published times of vector kernels"
  vector_cost_static_quant: "an earlier fit to published times of vector kernels"
  vector_cost_add_rms_norm: "an earlier fit to published times of vector kernels"
  vector_cost_add_rms_norm_quant: "an earlier fit to published times of vector kernels"
  vector_cost_swiglu_quant: "an earlier fit to published times of vector kernels"
  vector_cost_dequant_swiglu_quant: "an earlier fit to published times of vector kernels"
  vector_cost_layer_norm: "an earlier fit to published times of vector kernels"
  vector_cost_rope: "an earlier fit to published times of vector kernels"
  vector_cost_moe_gating_topk: "an earlier fit to published times of vector kernels"
  vector_setup_static_quant: "an earlier fit to published times of vector kernels"
  vector_setup_layer_norm: "an earlier fit to published times of vector kernels"
  vector_trip_add_rms_norm: "assumed equal to that of rms_norm"
  vector_trip_rms_norm: "an earlier fit to published times of vector kernels"
  vector_shared_row_cycles: "an earlier fit to published times of vector kernels"
  attention_start_cycles: "chosen to match published times of attention"
  attention_task_cycles: "chosen to match published times of attention"
  attention_mask_cycles: "chosen to match published times of attention"
  attention_step_cycles: "chosen to match published times of attention"
  attention_decode_step_cycles: "chosen to match published times of attention"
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
  vector_setup_add_rms_norm_quant: "assumed: no more than other functions that work by rows"
  vector_setup_swiglu_quant: "assumed: no more than other functions that work by rows"
  vector_setup_dequant_swiglu_quant: "assumed: no more than other functions that work by rows"
