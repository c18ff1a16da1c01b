# The cases of `aicsim validate`. Each runs on any preset, so that --chip applies to all.

# The library's tiling, on every preset.
square-950pr: {chip: Ascend950PR, m: 4096, n: 4096, k: 4096}
square-950pr-c28: {chip: Ascend950PR_C28, m: 4096, n: 4096, k: 4096}
square-950dt: {chip: Ascend950DT, m: 4096, n: 4096, k: 4096}
square-950dt-c32: {chip: Ascend950DT_C32, m: 4096, n: 4096, k: 4096}
square-950dt-c28: {chip: Ascend950DT_C28, m: 4096, n: 4096, k: 4096}
square-910b1: {chip: Ascend910B1, m: 4096, n: 4096, k: 4096}
square-910b2: {chip: Ascend910B2, m: 4096, n: 4096, k: 4096}
square-910b3: {chip: Ascend910B3, m: 4096, n: 4096, k: 4096}
square-910b4: {chip: Ascend910B4, m: 4096, n: 4096, k: 4096}

# Cube sets the time.
fp32-950: {chip: Ascend950PR, m: 2048, n: 1024, k: 1024, dtype: fp32}
hf32-910b: {chip: Ascend910B2, m: 3072, n: 2048, k: 2048, dtype: hf32}
int8-950: {chip: Ascend950DT_C32, m: 4096, n: 4096, k: 8192, dtype: int8}
one-core: {chip: Ascend950DT, m: 1024, n: 1024, k: 1024, cores: 1}
one-tile-too-many: {chip: Ascend950DT, m: 128, n: 9472, k: 4096, dtype: fp32, base_m: 128, base_n: 256}
unaligned: {chip: Ascend910B3, m: 1001, n: 3003, k: 2049}
padded-rows: {chip: Ascend950DT_C32, m: 17, n: 8192, k: 1024, dtype: fp32}
single-buffer: {chip: Ascend950PR, m: 2048, n: 2048, k: 2048, base_m: 128, base_n: 256, l1_buffers: 1, l0_buffers: 1}

# Weights stream from HBM.
decode-950pr: {chip: Ascend950PR, m: 16, n: 8192, k: 5120, trans_b: true}
decode-950dt: {chip: Ascend950DT, m: 64, n: 9216, k: 4096, trans_b: true}
decode-910b2: {chip: Ascend910B2, m: 1, n: 7168, k: 7168, trans_b: true}
decode-910b4: {chip: Ascend910B4, m: 32, n: 5120, k: 4096, format_b: nz}
decode-bypass: {chip: Ascend950PR_C28, m: 32, n: 7168, k: 4096, bypass: b}
decode-warm: {chip: Ascend950DT_C28, m: 32, n: 7168, k: 4096, l2: warm}
experts: {chip: Ascend950DT_C32, group_list: 100 0 30 260 8 64 1 49, n: 4096, k: 2048}

# Small tiles reread from L2, or keep MTE1 busy.
small-tiles-950dt: {chip: Ascend950DT, m: 2304, n: 2048, k: 2048, base_m: 64, base_n: 64}
small-tiles-950pr: {chip: Ascend950PR, m: 2048, n: 2048, k: 2048, base_m: 64, base_n: 128}
small-tiles-910b: {chip: Ascend910B2, m: 3072, n: 2048, k: 2048, base_m: 128, base_n: 128}
mte1-flat-tiles: {chip: Ascend910B1, m: 512, n: 1024, k: 1024, base_m: 32, base_n: 256, cores: 2}
mte1-small-tiles: {chip: Ascend910B3, m: 512, n: 512, k: 1024, base_m: 32, base_n: 32, cores: 4}
one-core-small-tiles: {chip: Ascend910B2, m: 1024, n: 1024, k: 1024, base_m: 64, base_n: 64, cores: 1}

# A short K leaves the stores.
short-k-950dt: {chip: Ascend950DT, m: 4608, n: 4096, k: 64, dtype_out: fp32}
short-k-950pr: {chip: Ascend950PR, m: 4096, n: 4096, k: 32, base_m: 128, base_n: 256}
short-k-910b: {chip: Ascend910B1, m: 6144, n: 4096, k: 32, dtype_out: fp32}
short-k-through-ub: {chip: Ascend950PR_C28, m: 4096, n: 4096, k: 16, dtype_out: int8, epilogue: relu, base_m: 128, base_n: 128, l0c_buffers: 2}

# The output does not fit in L2.
large-output-950pr: {chip: Ascend950PR, m: 16384, n: 8192, k: 128}
large-output-950dt: {chip: Ascend950DT, m: 8192, n: 9216, k: 1024}
large-output-910b2: {chip: Ascend910B2, m: 16384, n: 16384, k: 64}
output-just-spills: {chip: Ascend950PR, m: 8192, n: 8192, k: 128}
large-output-910b4: {chip: Ascend910B4, m: 8192, n: 8192, k: 512}

# Nor do the inputs.
large-weights-950pr: {chip: Ascend950PR, m: 16, n: 16384, k: 8192, trans_b: true}
large-weights-910b2: {chip: Ascend910B2, m: 128, n: 16384, k: 8192, trans_b: true}
long-k: {chip: Ascend950PR, m: 2048, n: 2048, k: 20480}
tall-950dt: {chip: Ascend950DT, m: 18432, n: 1024, k: 4096}
tall-by-columns: {chip: Ascend950PR, m: 32768, n: 1024, k: 2560, base_m: 128, base_n: 256, order: column_major}
large-batch: {chip: Ascend910B4, batch: 32, m: 1024, n: 1024, k: 1024}

# One projection on each further part of the 910B family.
projection-910b4_64g: {chip: Ascend910B4_64G, m: 2048, n: 4096, k: 2048}
projection-910_9391: {chip: Ascend910_9391, m: 2048, n: 4096, k: 2048}
projection-910_9392: {chip: Ascend910_9392, m: 2048, n: 4096, k: 2048}
projection-910_9381: {chip: Ascend910_9381, m: 2048, n: 4096, k: 2048}
projection-910_9382: {chip: Ascend910_9382, m: 2048, n: 4096, k: 2048}
projection-910_9372: {chip: Ascend910_9372, m: 2048, n: 4096, k: 2048}
projection-910_9362: {chip: Ascend910_9362, m: 2048, n: 4096, k: 2048}
projection-910_9363: {chip: Ascend910_9363, m: 2048, n: 4096, k: 2048}

# Kernels of which the closed form knows nothing.
tiny: {chip: Ascend950PR, m: 64, n: 64, k: 64}
split-k: {chip: Ascend950DT, m: 128, n: 256, k: 16384, base_m: 128, base_n: 256, split_k: auto}
small-batches: {chip: Ascend950PR, batch: 1024, m: 32, n: 64, k: 64}
a-stays-in-l1: {chip: Ascend950PR, m: 128, n: 32768, k: 512, base_m: 128, base_n: 128, full_load: a}
gelu-epilogue: {chip: Ascend950DT, m: 4096, n: 4096, k: 64, epilogue: gelu, base_m: 128, base_n: 128, l0c_buffers: 2}
int8-weights: {chip: Ascend910B2, m: 64, n: 6144, k: 4096, dtype_b: int8}
