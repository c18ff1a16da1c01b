# One of the two dies of an Ascend 910_9382 (Atlas A3). Each is a device of its own.
cores: 24
frequency: 1.8GHz
bw_hbm: 1.6TB/s
bw_l2: 4.75TB/s
hbm_size: 64GiB
l2_size: 192MiB
bw_link: 196GB/s
bw_link_pair: 224GB/s
link_latency_ns: 500
link_ranks: 768

sources:
  cores: "CANN platform INI"
  frequency: "CANN platform INI"
  bw_hbm: "msmodeling"
  bw_l2: "derived from the INI: 110 B/cycle x cores x clock"
  hbm_size: "CANN platform INI"
  l2_size: "CANN platform INI"
  bw_link: "msmodeling and CloudMatrix: 7 x 28 GB/s of HCCS, through switches"
  bw_link_pair: "msmodeling: between the dies of a package"
  link_latency_ns: "msmodeling: within a node"
  link_ranks: "assumed: a supernode of 384 packages"
