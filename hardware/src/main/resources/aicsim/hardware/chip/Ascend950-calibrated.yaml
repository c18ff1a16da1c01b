# Written by aicsim calibrate.
version: 1
base: Ascend950PR
name: "Ascend950PR"
launch_us: 0.5  # from the start of a cube kernel to its first instruction, and back
vector_launch_us: 1.67  # the same for a kernel on the vector cores alone
mixed_launch_us: 0  # added to launch_us when a kernel uses cube and vector cores
grouped_launch_us: 3.27  # added to launch_us while a grouped matmul reads its list of experts
matmul_start_cycles: 0  # scalar time in which each core of a matmul reads its tiling and sets up its buffers
quant_start_cycles: 3740  # added to that when the weights are integers, whose scales are fetched first
matmul_tile_cycles: 300  # scalar time in which a matmul works out the addresses of a tile
queue_depth: 32  # entries in a pipe's queue, sets and waits included
issue_cycles: 4  # scalar time to issue one queue entry
flag_cycles: 8  # from a set until the waiting pipe sees it
cross_core_flag_cycles: 200  # the same between cores
mmad_cycles: 3  # Cube time added to each MMAD
mmad_latency_cycles: 90  # until an MMAD's result lands in L0C; the next MMAD may overlap it
on_chip_latency_cycles: 30  # start-up of a copy inside a core; the next copy may overlap it
vector_cycles: 35  # Vector time added to each function call
vector_efficiency: 1  # share of the data-sheet rate that Vector sustains
hbm_efficiency: 0.979  # share of bw_hbm that is sustained
hbm_write_efficiency: 0.829  # share of that sustained rate at which HBM takes writes
l2_read_efficiency: 1  # share of bw_l2, and of bw_core_port, that reads sustain
l2_write_efficiency: 0.587  # the same for writes
l2_usable: 0.782  # share of l2_size that behaves as an LRU cache
bw_core_port: 200GB/s  # the most that one core takes of a pooled L2 port
bw_core_miss: 88.2GB/s  # the most that one engine draws from HBM
bw_shared_miss: 130GB/s  # what that rises to while other engines ask for the same data
l2_latency_cycles: 398  # until a transfer's data lands; the next transfer may overlap it
miss_latency_cycles: 55.2  # added to that when the data comes from HBM
transfer_cycles: 39  # the least time for which a load or store holds its pipe
request_bytes: 128  # each row of a strided load is asked for in aligned requests of this size
port_row_bytes: 60.5  # port time, in bytes, for each row of a load
aliased_row_bytes: 0  # more for each row whose pitch is a multiple of 32 KiB
miss_row_share: 0  # share of the port time of rows that also counts against bw_core_miss
hbm_row_bytes: 0  # HBM time, in bytes, for each row of a strided miss
uneven_pitch_cost: 0  # share of a missed row's first line that is paid again if its pitch is large and no power of two
refetch_share: 0  # share of a fetch's HBM time that is paid again if a second reader misses on it
split_line_cost: 0  # share of the extra 512-byte lines that a misaligned row touches and pays for
unaligned_store_row_bytes: 1260  # port time for each row that Fixpipe stores at an unaligned pitch
vector_block_us: 0  # added to vector_launch_us for each further vector core that a function or a copy starts
vector_turn_cycles: 0.002  # from when one core can begin a function that works by rows until the next can
vector_shared_row_cycles: 0  # added to that if every core loads the same row, such as a norm's weights
vector_setup_cycles: 500  # scalar time before the first load of a vector function or a copy
vector_row_setup_cycles: 934  # added to that if the function works by rows
vector_tile_cycles: 80  # scalar time for each tile of a vector function
vector_round_trip_cycles: 0  # Vector's wait while a row's sum or maximum passes through the scalar unit
vector_conflict_cycles: 0  # added to each register of an arithmetic step, whose operands meet in UB's banks
vector_unaligned_row_cycles: 0.295  # Vector time added to each row that is not whole 32-byte blocks of UB
vector_cost_rms_norm: 1  # Vector time of the library's rms_norm, as a multiple of its steps' time
vector_cost_softmax: 1  # Vector time of the library's softmax, as a multiple of its steps' time
vector_cost_quant: 1.44  # Vector time of the library's quant, as a multiple of its steps' time
vector_cost_static_quant: 1.34  # Vector time of the library's static_quant, as a multiple of its steps' time
vector_cost_add_rms_norm: 1.34  # Vector time of the library's add_rms_norm, as a multiple of its steps' time
vector_cost_add_rms_norm_quant: 5.46  # Vector time of the library's add_rms_norm_quant, as a multiple of its steps' time
vector_cost_swiglu_quant: 2.95  # Vector time of the library's swiglu_quant, as a multiple of its steps' time
vector_cost_dequant_swiglu_quant: 2.46  # Vector time of the library's dequant_swiglu_quant, as a multiple of its steps' time
vector_cost_layer_norm: 1.34  # Vector time of the library's layer_norm, as a multiple of its steps' time
vector_cost_rope: 1.34  # Vector time of the library's rope, as a multiple of its steps' time
vector_cost_moe_gating_topk: 1.71  # Vector time of the library's moe_gating_topk, as a multiple of its steps' time
vector_setup_static_quant: 0  # cycles added to vector_setup_cycles for the library's static_quant
vector_setup_add_rms_norm_quant: 0  # cycles added to vector_setup_cycles for the library's add_rms_norm_quant
vector_setup_swiglu_quant: 2200  # cycles added to vector_setup_cycles for the library's swiglu_quant
vector_setup_dequant_swiglu_quant: 1040  # cycles added to vector_setup_cycles for the library's dequant_swiglu_quant
vector_setup_layer_norm: 0  # cycles added to vector_setup_cycles for the library's layer_norm
vector_trip_rms_norm: 1  # a round trip of the library's rms_norm, as a multiple of vector_round_trip_cycles
vector_trip_add_rms_norm: 1  # a round trip of the library's add_rms_norm, as a multiple of vector_round_trip_cycles
attention_start_cycles: 8360  # scalar time before the library's attention loads anything
attention_task_cycles: 1220  # its scalar time for each task
attention_mask_cycles: 5.81  # its scalar time for each query of a block that is partly masked
attention_step_cycles: 0  # its scalar time for each MMAD of a prefill
attention_decode_step_cycles: 0  # the same for each MMAD of a decode
attention_latent_step_cycles: 382  # the same for each MMAD on a latent cache
attention_page_cycles: 100  # scalar time to find a page of a cache and ask for it
collective_launch_us: 2.8  # from the start of a collective to its first step, and back
bulk_launch_us: 95  # added to that while the AI CPU lays out the tasks of the bulk algorithm
moe_launch_us: 10.8  # added to it while a dispatch or combine works out where each token goes
handshake_trips: 1  # link latencies spent on flags before each step of a collective
peer_us: 0.12  # to signal one peer of a collective
barrier_stage_us: 3.6  # each of the log2(ranks) stages of the barrier that opens an all-to-all
bulk_link_efficiency: 0.97  # share of link_bw that the bulk algorithm sustains
link_efficiency: 1  # the same for the low-latency algorithm
bw_core_link: 26GB/s  # the most that one vector core sends to peers in the low-latency algorithm
moe_token_cycles: 3860  # a vector core's time to address, convert and flag one copy of a token

ranges:  # 8 in 10 real kernels take from low to high times their simulated time
  - {op: attention, length: short, low: 0.854, high: 1.21}
  - {op: attention, length: long, low: 0.813, high: 1.28}
  - {op: copy, length: long, low: 0.943, high: 1.26}
  - {op: matmul, length: short, low: 0.927, high: 1.26}
  - {op: matmul, length: long, low: 0.91, high: 1.05}
  - {op: moe_combine, length: short, low: 0.909, high: 1.21}
  - {op: moe_combine, length: long, low: 0.909, high: 1.21}
  - {op: moe_dispatch, length: short, low: 0.503, high: 2.11}
  - {op: moe_dispatch, length: long, low: 0.493, high: 1.03}
  - {op: vector, length: short, low: 0.922, high: 1.18}
  - {op: vector, length: long, low: 0.939, high: 1.27}

sources:
  launch_us: "fitted to 269 measurements"
  vector_launch_us: "fitted to 269 measurements"
  mixed_launch_us: "neutral: it did not pay under cross-validation"
  grouped_launch_us: "fitted to 269 measurements"
  matmul_start_cycles: "assumed: launch_us includes it"
  quant_start_cycles: "fitted to 269 measurements"
  matmul_tile_cycles: "assumed equal to 910B"
  queue_depth: "assumed equal to 910B"
  issue_cycles: "assumed"
  flag_cycles: "Ascend C samples (asc-devkit): the gap between the pipes of the single-buffered matmuls"
  cross_core_flag_cycles: "assumed"
  mmad_cycles: "Ascend C samples (asc-devkit): Cube time of a large matmul"
  mmad_latency_cycles: "Ascend C samples (asc-devkit): Cube time of the single-buffered matmuls"
  on_chip_latency_cycles: "Ascend C documentation (asc-devkit)"
  vector_cycles: "cost model of pto-isa"
  vector_efficiency: "assumed"
  hbm_efficiency: "fitted to 269 measurements"
  hbm_write_efficiency: "fitted to 269 measurements"
  l2_read_efficiency: "neutral: it did not pay under cross-validation"
  l2_write_efficiency: "fitted to 269 measurements"
  l2_usable: "fitted to 269 measurements"
  bw_core_port: "mskpp: one core at its peak; unused while L2 is sliced"
  bw_core_miss: "fitted to 269 measurements"
  bw_shared_miss: "assumed"
  l2_latency_cycles: "fitted to 269 measurements"
  miss_latency_cycles: "fitted to 269 measurements"
  transfer_cycles: "Ascend C samples (asc-devkit): a stream of 128-byte loads"
  request_bytes: "msopprof"
  port_row_bytes: "fitted to 269 measurements"
  aliased_row_bytes: "assumed: addresses are interleaved by XOR"
  miss_row_share: "neutral: it did not pay under cross-validation"
  hbm_row_bytes: "neutral: it did not pay under cross-validation"
  uneven_pitch_cost: "neutral: it did not pay under cross-validation"
  refetch_share: "neutral: it did not pay under cross-validation"
  split_line_cost: "neutral: it did not pay under cross-validation"
  unaligned_store_row_bytes: "fitted to 269 measurements"
  vector_block_us: "assumed: published times show none"
  vector_turn_cycles: "fitted to 269 measurements"
  vector_shared_row_cycles: "neutral: it did not pay under cross-validation"
  vector_setup_cycles: "assumed equal to 910B"
  vector_row_setup_cycles: "fitted to 269 measurements"
  vector_tile_cycles: "assumed equal to 910B"
  vector_round_trip_cycles: "neutral: it did not pay under cross-validation"
  vector_conflict_cycles: "assumed: published times show none"
  vector_unaligned_row_cycles: "fitted to 269 measurements"
  vector_cost_rms_norm: "neutral: it did not pay under cross-validation"
  vector_cost_softmax: "neutral: it did not pay under cross-validation"
  vector_cost_quant: "fitted to 269 measurements"
  vector_cost_static_quant: "assumed equal to that of rms_norm"
  vector_cost_add_rms_norm: "assumed equal to that of rms_norm"
  vector_cost_add_rms_norm_quant: "fitted to 269 measurements"
  vector_cost_swiglu_quant: "fitted to 269 measurements"
  vector_cost_dequant_swiglu_quant: "fitted to 269 measurements"
  vector_cost_layer_norm: "assumed equal to that of rms_norm"
  vector_cost_rope: "assumed equal to that of rms_norm"
  vector_cost_moe_gating_topk: "assumed equal to 910B"
  vector_setup_static_quant: "assumed: no more than other functions that work by rows"
  vector_setup_add_rms_norm_quant: "neutral: it did not pay under cross-validation"
  vector_setup_swiglu_quant: "fitted to 269 measurements"
  vector_setup_dequant_swiglu_quant: "an earlier fit to published times of vector kernels"
  vector_setup_layer_norm: "assumed: no more than other functions that work by rows"
  vector_trip_rms_norm: "assumed: published times show none"
  vector_trip_add_rms_norm: "assumed equal to that of rms_norm"
  attention_start_cycles: "fitted to 269 measurements"
  attention_task_cycles: "fitted to 269 measurements"
  attention_mask_cycles: "fitted to 269 measurements"
  attention_step_cycles: "assumed: hidden behind other work in every published time"
  attention_decode_step_cycles: "assumed: hidden behind other work in every published time"
  attention_latent_step_cycles: "fitted to 269 measurements"
  attention_page_cycles: "assumed: a read of the block table"
  collective_launch_us: "assumed from published times of an A3"
  bulk_launch_us: "assumed from published times of an A3"
  moe_launch_us: "fitted to 269 measurements"
  handshake_trips: "assumed: one exchange of flags"
  peer_us: "assumed from published times of an A3"
  barrier_stage_us: "assumed from published times of an A3"
  bulk_link_efficiency: "assumed from published times of an A3"
  link_efficiency: "neutral: it did not pay under cross-validation"
  bw_core_link: "assumed from published times of an A3"
  moe_token_cycles: "fitted to 269 measurements"
