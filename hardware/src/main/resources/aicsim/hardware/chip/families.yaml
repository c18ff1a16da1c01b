# Each family of chips, with its presets. Every name here has a file NAME.yaml, and a family also NAME-calibrated.yaml.
Ascend950: [Ascend950PR, Ascend950PR_C28, Ascend950DT, Ascend950DT_C32, Ascend950DT_C28]
Ascend910B: [Ascend910B1, Ascend910B2, Ascend910B3, Ascend910B4]
