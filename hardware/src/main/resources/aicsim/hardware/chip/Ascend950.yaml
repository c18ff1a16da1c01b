# What all Ascend 950 parts share.

# The class with the vendor's rules for tiling a matmul.
library: aicsim.kernel.matmul.library.ascend950.Ascend950Library

# How far along K a block of 16 x 16 gets in a cycle. Cube lacks the types that are not listed.
cube_depth: {fp32: 1, hf32: 8, fp16: 16, bf16: 16, int8: 32, fp8: 32, hif8: 32, mxfp8: 32, mxfp4: 64}
links_cube_and_vector: true  # has paths from L0C to UB and from UB to L1
alignment_bytes: 128         # Fixpipe is slow to store rows whose pitch is not a multiple of this

vector:
  issue_ports: 2                 # steps of one fused function that can run at once
  transcendentals_per_cycle: 16  # elements of exp, ln, sqrt or divide
  reduce_cycles: 7               # for the sum or maximum of one register's lanes
  widens_in_registers: true      # a fused function needs no fp32 copy of its input in UB
  computes_in_bf16: true         # otherwise bf16 is converted to fp32 first

# How the vendor's library cuts attention, as inferred from its samples and from published times.
attention:
  block_kv: 128           # the keys that 128 queries meet at a time
  lookahead: 2            # by how many blocks the scores run ahead of the products with the values
  l1_buffers: 2           # slots for each operand
  decode_load_tokens: 0   # decode waits for so many keys or values to land before it asks for more; 0 for no wait
  gathered_load_tokens: 0 # the same where it picks a shared KV head out of pages that hold others too
  splits_paged: true      # decode may split the keys of a paged cache; assumed, as it does those of any other

# How to read the CANN platform INI of a part.
ini:
  # Its Short_SoC_version and NpuArch. The 950 was Ascend910_95 until January 2026.
  names: [Ascend950, Ascend910_95, 3510]
  listed_as: [Ascend950]  # in the message about an INI of an unknown family
  # The figures to take from [AICoreMemoryRates]. The others are the nearest preset's.
  trusted_rates:
    l0a_bytes_per_cycle: l1_to_l0_a_rate
    l0b_bytes_per_cycle: l1_to_l0_b_rate
    ub_bytes_per_cycle: l0_c_to_ub_rate
  # ddr_rate follows the memory that is fitted, whatever the cores and the clock. Each product line, slowest first, is
  # a part of its chips' names, and has the rates of its presets, full memory first.
  # Without product lines, the size of HBM tells which preset has the same memory.
  product_lines:
    950PR: {Ascend950PR: 31, Ascend950PR_C28: 27}
    950DT: {Ascend950DT: 80}
  l2_scales_with: cores  # up to the preset's bandwidth; or cores_and_clock, without a limit

# The keys of a chip file that the presets share. docs/chips.md explains each.
figures:
  l2_sharing: sliced
  l1_size: 512KiB
  l0a_size: 64KiB
  l0b_size: 64KiB
  l0c_size: 256KiB
  ub_size: 253952
  l0a_bytes_per_cycle: 256
  l0b_bytes_per_cycle: 256
  ub_bytes_per_cycle: 128
  bw_link: 400GB/s
  bw_link_pair: 400GB/s
  link_latency_ns: 500
  link_ranks: 8
  sources:
    l2_sharing: "assumed by this project; no vendor document shows slices"
    l1_size: "CANN platform INI"
    l0a_size: "CANN platform INI"
    l0b_size: "CANN platform INI"
    l0c_size: "CANN platform INI"
    ub_size: "CANN platform INI"
    l0a_bytes_per_cycle: "Ascend C documentation (asc-devkit)"
    l0b_bytes_per_cycle: "Ascend C documentation (asc-devkit)"
    ub_bytes_per_cycle: "Ascend C documentation (asc-devkit)"
    bw_link: "assumed: the dispatch sample of cann-samples sustains about 260 GB/s among eight ranks"
    bw_link_pair: "assumed: through a switch"
    link_latency_ns: "assumed equal to A3"
    link_ranks: "assumed: the group of that sample"
