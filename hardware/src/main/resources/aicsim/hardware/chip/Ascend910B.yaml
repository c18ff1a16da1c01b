# What all Ascend 910B (Atlas A2 and A3) parts share. Ascend950.yaml explains each key.
library: aicsim.kernel.matmul.library.ascend910b.Ascend910BLibrary

cube_depth: {fp32: 4, hf32: 8, fp16: 16, bf16: 16, int8: 32, int4: 64}
links_cube_and_vector: false
alignment_bytes: 512

vector:
  issue_ports: 1
  transcendentals_per_cycle: 32
  reduce_cycles: 7
  widens_in_registers: false
  computes_in_bf16: false

attention:
  block_kv: 512
  lookahead: 2
  l1_buffers: 1
  decode_load_tokens: 512
  gathered_load_tokens: 256
  splits_paged: false

# An A3 INI describes one die, which has a twin among the A2 presets.
ini:
  names: [Ascend910B, Ascend910_93, 2201]
  listed_as: [Ascend910B (A2), Ascend910_93 (A3)]
  trusted_rates: {}  # the INIs state twice the rates that the vendor documents and measures
  l2_scales_with: cores_and_clock

figures:
  l2_sharing: pooled
  l1_size: 512KiB
  l0a_size: 64KiB
  l0b_size: 64KiB
  l0c_size: 128KiB
  ub_size: 196608
  l0a_bytes_per_cycle: 256
  l0b_bytes_per_cycle: 128
  ub_bytes_per_cycle: 128
  bw_link: 196GB/s
  bw_link_pair: 28GB/s
  link_latency_ns: 500
  link_ranks: 8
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
    bw_link: "assumed for A2: 28 GB/s to each of seven peers"
    bw_link_pair: "assumed for A2: one link of HCCS"
    link_latency_ns: "assumed equal to A3"
    link_ranks: "assumed for A2: one server"
