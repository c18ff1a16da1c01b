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
