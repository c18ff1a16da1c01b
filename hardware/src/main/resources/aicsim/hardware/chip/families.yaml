# Each family of chips, with its presets. Every name here has a file NAME.yaml, and a family also NAME-calibrated.yaml.
# A preset that is `like` another gives only what differs.
Ascend950: [Ascend950PR, Ascend950PR_C28, Ascend950DT, Ascend950DT_C32, Ascend950DT_C28]
Ascend910B: [Ascend910B1, Ascend910B2, Ascend910B3, Ascend910B4, Ascend910B4_64G,
  Ascend910_9391, Ascend910_9392, Ascend910_9381, Ascend910_9382, Ascend910_9372, Ascend910_9362, Ascend910_9363]
