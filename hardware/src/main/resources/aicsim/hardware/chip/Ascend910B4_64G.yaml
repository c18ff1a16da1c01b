# The Ascend 910B4 with 64 GB.
like: Ascend910B4
bw_hbm: 1.6TB/s
hbm_size: 64GiB
l2_size: 168MiB

sources:
  bw_hbm: "assumed: twice the stacks of the 910B4; published decode times need over 1.0 TB/s"
  hbm_size: "model-labelled from the models that it serves"
  l2_size: "assumed: that of the other 20-core parts at 1.5 GHz"
