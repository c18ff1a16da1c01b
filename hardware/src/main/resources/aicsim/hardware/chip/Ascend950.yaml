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
