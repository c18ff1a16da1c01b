# Written by aicsim calibrate.
version: 1
base: Ascend910B2
name: "Ascend910B2"
launch_us: 1.5  # from the start of a cube kernel to its first instruction, and back
vector_launch_us: 0.9  # the same for a kernel on the vector cores alone
mixed_launch_us: 2.35  # added to launch_us when a kernel uses cube and vector cores
grouped_launch_us: 0  # added to launch_us while a grouped matmul reads its list of experts
matmul_start_cycles: 3600  # scalar time in which each core of a matmul reads its tiling and sets up its buffers
quant_start_cycles: 12300  # added to that when the weights are integers, whose scales are fetched first
matmul_tile_cycles: 300  # scalar time in which a matmul works out the addresses of a tile
queue_depth: 32  # entries in a pipe's queue, sets and waits included
issue_cycles: 4  # scalar time to issue one queue entry
flag_cycles: 7  # from a set until the waiting pipe sees it
cross_core_flag_cycles: 200  # the same between cores
mmad_cycles: 9  # Cube time added to each MMAD
mmad_latency_cycles: 54  # until an MMAD's result lands in L0C; the next MMAD may overlap it
on_chip_latency_cycles: 28  # start-up of a copy inside a core; the next copy may overlap it
vector_cycles: 24  # Vector time added to each function call
vector_efficiency: 0.85  # share of the data-sheet rate that Vector sustains
hbm_efficiency: 0.983  # share of bw_hbm that is sustained
hbm_write_efficiency: 0.7  # share of that sustained rate at which HBM takes writes
l2_read_efficiency: 0.936  # share of bw_l2, and of bw_core_port, that reads sustain
l2_write_efficiency: 0.514  # the same for writes
l2_usable: 0.8  # share of l2_size that behaves as an LRU cache
bw_core_port: 258GB/s  # the most that one core takes of a pooled L2 port
bw_core_miss: 160GB/s  # the most that one engine draws from HBM
bw_shared_miss: 210GB/s  # what that rises to while other engines ask for the same data
l2_latency_cycles: 180  # until a transfer's data lands; the next transfer may overlap it
miss_latency_cycles: 310  # added to that when the data comes from HBM
transfer_cycles: 21  # the least time for which a load or store holds its pipe
request_bytes: 128  # each row of a strided load is asked for in aligned requests of this size
port_row_bytes: 328  # port time, in bytes, for each row of a load
aliased_row_bytes: 404  # more for each row whose pitch is a multiple of 32 KiB
miss_row_share: 1  # share of the port time of rows that also counts against bw_core_miss
hbm_row_bytes: 55.8  # HBM time, in bytes, for each row of a strided miss
uneven_pitch_cost: 0.218  # share of a missed row's first line that is paid again if its pitch is large and no power of two
refetch_share: 1  # share of a fetch's HBM time that is paid again if a second reader misses on it
split_line_cost: 1  # share of the extra 512-byte lines that a misaligned row touches and pays for
unaligned_store_row_bytes: 512  # port time for each row that Fixpipe stores at an unaligned pitch
vector_block_us: 0.08  # added to vector_launch_us for each further vector core that a function or a copy starts
vector_turn_cycles: 133  # from when one core can begin a function that works by rows until the next can
vector_shared_row_cycles: 237  # added to that if every core loads the same row, such as a norm's weights
vector_setup_cycles: 500  # scalar time before the first load of a vector function or a copy
vector_row_setup_cycles: 931  # added to that if the function works by rows
vector_tile_cycles: 80  # scalar time for each tile of a vector function
vector_round_trip_cycles: 195  # Vector's wait while a row's sum or maximum passes through the scalar unit
vector_conflict_cycles: 0.7  # added to each register of an arithmetic step, whose operands meet in UB's banks
vector_unaligned_row_cycles: 52.1  # Vector time added to each row that is not whole 32-byte blocks of UB
vector_cost_rms_norm: 1  # Vector time of the library's rms_norm, as a multiple of its steps' time
vector_cost_softmax: 2.01  # Vector time of the library's softmax, as a multiple of its steps' time
vector_cost_quant: 1.54  # Vector time of the library's quant, as a multiple of its steps' time
vector_cost_static_quant: 2.43  # Vector time of the library's static_quant, as a multiple of its steps' time
vector_cost_add_rms_norm: 1  # Vector time of the library's add_rms_norm, as a multiple of its steps' time
vector_cost_add_rms_norm_quant: 1.98  # Vector time of the library's add_rms_norm_quant, as a multiple of its steps' time
vector_cost_swiglu_quant: 1.77  # Vector time of the library's swiglu_quant, as a multiple of its steps' time
vector_cost_dequant_swiglu_quant: 2.84  # Vector time of the library's dequant_swiglu_quant, as a multiple of its steps' time
vector_cost_layer_norm: 1.88  # Vector time of the library's layer_norm, as a multiple of its steps' time
vector_cost_rope: 2.53  # Vector time of the library's rope, as a multiple of its steps' time
vector_cost_moe_gating_topk: 1.56  # Vector time of the library's moe_gating_topk, as a multiple of its steps' time
vector_setup_static_quant: 0  # cycles added to vector_setup_cycles for the library's static_quant
vector_setup_add_rms_norm_quant: 0  # cycles added to vector_setup_cycles for the library's add_rms_norm_quant
vector_setup_swiglu_quant: 0  # cycles added to vector_setup_cycles for the library's swiglu_quant
vector_setup_dequant_swiglu_quant: 0  # cycles added to vector_setup_cycles for the library's dequant_swiglu_quant
vector_setup_layer_norm: 5560  # cycles added to vector_setup_cycles for the library's layer_norm
vector_trip_rms_norm: 3.3  # a round trip of the library's rms_norm, as a multiple of vector_round_trip_cycles
vector_trip_add_rms_norm: 3.18  # a round trip of the library's add_rms_norm, as a multiple of vector_round_trip_cycles
attention_start_cycles: 26300  # scalar time before the library's attention loads anything
attention_task_cycles: 4810  # its scalar time for each task
attention_mask_cycles: 13.5  # its scalar time for each query of a block that is partly masked
attention_step_cycles: 919  # its scalar time for each MMAD of a prefill
attention_decode_step_cycles: 161  # the same for each MMAD of a decode
attention_latent_step_cycles: 964  # the same for each MMAD on a latent cache
attention_page_cycles: 100  # scalar time to find a page of a cache and ask for it
collective_launch_us: 3.94  # from the start of a collective to its first step, and back
bulk_launch_us: 87.3  # added to that while the AI CPU lays out the tasks of the bulk algorithm
moe_launch_us: 14  # added to it while a dispatch or combine works out where each token goes
handshake_trips: 1  # link latencies spent on flags before each step of a collective
peer_us: 0  # to signal one peer of a collective
barrier_stage_us: 2.71  # each of the log2(ranks) stages of the barrier that opens an all-to-all
bulk_link_efficiency: 0.956  # share of link_bw that the bulk algorithm sustains
link_efficiency: 0.755  # the same for the low-latency algorithm
bw_core_link: 30.6GB/s  # the most that one vector core sends to peers in the low-latency algorithm
moe_token_cycles: 2320  # a vector core's time to address, convert and flag one copy of a token

ranges:  # 8 in 10 real kernels take from low to high times their simulated time
  - {op: all_gather, length: short, low: 0.769, high: 1.18}
  - {op: all_gather, length: long, low: 0.715, high: 1.18}
  - {op: all_reduce, length: short, low: 0.793, high: 1.47}
  - {op: all_reduce, length: long, low: 0.918, high: 1.78}
  - {op: all_to_all, length: short, low: 0.713, high: 1.25}
  - {op: all_to_all, length: long, low: 0.728, high: 1.41}
  - {op: attention, length: short, low: 0.843, high: 1.32}
  - {op: attention, length: long, low: 0.863, high: 1.21}
  - {op: copy, length: long, low: 0.878, high: 1.91}
  - {op: matmul, length: short, low: 0.855, high: 1.21}
  - {op: matmul, length: long, low: 0.907, high: 1.16}
  - {op: moe_combine, length: long, low: 0.852, high: 1.27}
  - {op: moe_dispatch, length: short, low: 0.852, high: 1.27}
  - {op: moe_dispatch, length: long, low: 0.852, high: 1.27}
  - {op: reduce_scatter, length: short, low: 0.858, high: 1.47}
  - {op: reduce_scatter, length: long, low: 0.879, high: 1.36}
  - {op: vector, length: short, low: 0.795, high: 1.54}
  - {op: vector, length: long, low: 0.722, high: 1.3}

sources:
  launch_us: "profiles (oam-tools, msprof-analyze): a short matmul's task time less its cores' time"
  vector_launch_us: "profiles of a training step (msinsight): vector kernels on one core"
  mixed_launch_us: "fitted to 648 measurements"
  grouped_launch_us: "neutral: it did not pay under cross-validation"
  matmul_start_cycles: "profiles (oam-tools, msinsight): the scalar time that does not grow with the work"
  quant_start_cycles: "fitted to 648 measurements"
  matmul_tile_cycles: "profiles (msinsight): scalar time against the count of tiles"
  queue_depth: "Ascend C documentation (asc-devkit)"
  issue_cycles: "assumed"
  flag_cycles: "Ascend C samples (asc-devkit): the gap between the pipes of the single-buffered matmuls"
  cross_core_flag_cycles: "assumed"
  mmad_cycles: "Ascend C samples (asc-devkit): Cube time of a large matmul"
  mmad_latency_cycles: "Ascend C samples (asc-devkit): Cube time of the single-buffered matmuls"
  on_chip_latency_cycles: "Ascend C documentation (asc-devkit)"
  vector_cycles: "cost model of pto-isa"
  vector_efficiency: "assumed"
  hbm_efficiency: "fitted to 648 measurements"
  hbm_write_efficiency: "profiles of a training step (msinsight): element-wise kernels far larger than L2"
  l2_read_efficiency: "fitted to 648 measurements"
  l2_write_efficiency: "fitted to 648 measurements"
  l2_usable: "assumed; profiles of a training step (msinsight) agree, in which inputs are still in L2"
  bw_core_port: "fitted to 648 measurements"
  bw_core_miss: "fitted to 648 measurements"
  bw_shared_miss: "assumed"
  l2_latency_cycles: "mskpp: the shortest load"
  miss_latency_cycles: "fitted to 648 measurements"
  transfer_cycles: "Ascend C samples (asc-devkit): a stream of 128-byte loads"
  request_bytes: "msopprof, for loads to UB; those to L1 pay the rest as port_row_bytes"
  port_row_bytes: "fitted to 648 measurements"
  aliased_row_bytes: "fitted to 648 measurements"
  miss_row_share: "fitted to 648 measurements"
  hbm_row_bytes: "fitted to 648 measurements"
  uneven_pitch_cost: "fitted to 648 measurements"
  refetch_share: "fitted to 648 measurements"
  split_line_cost: "fitted to 648 measurements"
  unaligned_store_row_bytes: "assumed: one more line"
  vector_block_us: "profiles of a training step (msinsight): short casts on 1 to 40 cores"
  vector_turn_cycles: "fitted to 648 measurements"
  vector_shared_row_cycles: "fitted to 648 measurements"
  vector_setup_cycles: "profiles of a training step (msinsight): scalar time of short kernels"
  vector_row_setup_cycles: "fitted to 648 measurements"
  vector_tile_cycles: "profiles of a training step (msinsight): scalar time of long casts and adds"
  vector_round_trip_cycles: "fitted to 648 measurements"
  vector_conflict_cycles: "Ascend C samples (asc-devkit): Vector time of an add"
  vector_unaligned_row_cycles: "fitted to 648 measurements"
  vector_cost_rms_norm: "neutral: it did not pay under cross-validation"
  vector_cost_softmax: "fitted to 648 measurements"
  vector_cost_quant: "fitted to 648 measurements"
  vector_cost_static_quant: "fitted to 648 measurements"
  vector_cost_add_rms_norm: "neutral: it did not pay under cross-validation"
  vector_cost_add_rms_norm_quant: "fitted to 648 measurements"
  vector_cost_swiglu_quant: "fitted to 648 measurements"
  vector_cost_dequant_swiglu_quant: "fitted to 648 measurements"
  vector_cost_layer_norm: "fitted to 648 measurements"
  vector_cost_rope: "fitted to 648 measurements"
  vector_cost_moe_gating_topk: "fitted to 648 measurements"
  vector_setup_static_quant: "neutral: it did not pay under cross-validation"
  vector_setup_add_rms_norm_quant: "assumed: no more than other functions that work by rows"
  vector_setup_swiglu_quant: "assumed: no more than other functions that work by rows"
  vector_setup_dequant_swiglu_quant: "assumed: no more than other functions that work by rows"
  vector_setup_layer_norm: "fitted to 648 measurements"
  vector_trip_rms_norm: "fitted to 648 measurements"
  vector_trip_add_rms_norm: "assumed equal to that of rms_norm"
  attention_start_cycles: "fitted to 648 measurements"
  attention_task_cycles: "fitted to 648 measurements"
  attention_mask_cycles: "fitted to 648 measurements"
  attention_step_cycles: "fitted to 648 measurements"
  attention_decode_step_cycles: "fitted to 648 measurements"
  attention_latent_step_cycles: "fitted to 648 measurements"
  attention_page_cycles: "assumed: a read of the block table"
  collective_launch_us: "fitted to 648 measurements"
  bulk_launch_us: "fitted to 648 measurements"
  moe_launch_us: "assumed from published times of an A3"
  handshake_trips: "assumed: one exchange of flags"
  peer_us: "neutral: it did not pay under cross-validation"
  barrier_stage_us: "fitted to 648 measurements"
  bulk_link_efficiency: "fitted to 648 measurements"
  link_efficiency: "fitted to 648 measurements"
  bw_core_link: "fitted to 648 measurements"
  moe_token_cycles: "fitted to 648 measurements"
