# The functions of the vector cores. A row has the keys of a scenario's own function (docs/vector.md), and two more:
#   aliases  other names for it
#   fitted   the constants that the library's kernel has to itself in each family: vector_KIND_NAME, for cost, setup or trip

add:
  inputs: {a: whole, b: whole}
  arithmetic: 1
  fp32: false

mul:
  inputs: {a: whole, b: whole}
  arithmetic: 1
  fp32: false

relu:
  arithmetic: 1
  fp32: false

cast:
  fp32: false

# Times a scale for each column, and one for each row.
dequant:
  inputs: {a: whole, column_scales: row fp32, row_scales: column fp32}
  arithmetic: 2
  dtype: int32
  dtype_out: bf16

# x / (1 + exp(-2u)), with u a cubic in x.
gelu:
  arithmetic: 5
  transcendental: 2

# 1 / (1 + exp(-x)).
sigmoid:
  arithmetic: 2
  transcendental: 2

# a b / (1 + exp(-a)).
swiglu:
  aliases: [swi_glu]
  inputs: {a: halves}
  arithmetic: 3
  transcendental: 2

# Square, accumulate, and multiply by the row's factor and by the weight.
rms_norm:
  inputs: {a: whole, b: row}
  arithmetic: 4
  reductions: 1
  merges_rows_to: 2000  # inferred: on the 910B a row of 2049 takes four times as long as one of 1021
  fitted: [cost, trip]

# Running maximum, subtract, exp, accumulate, and multiply by the reciprocal.
softmax:
  arithmetic: 4
  transcendental: 1
  reductions: 2
  merges_rows_to: 1e9
  packs_rows: true
  fitted: [cost]

# Absolute value, running maximum, and multiply by the row's scale.
quant:
  aliases: [dynamic_quant, quantisation, quantization, quantise, quantize]
  outputs: {c: whole, scales: column fp32}
  arithmetic: 3
  reductions: 1
  dtype_out: int8
  fitted: [cost]

# Times a given scale, plus a given offset.
static_quant:
  inputs: {a: whole, scales: row, offsets: row}
  arithmetic: 2
  dtype_out: int8
  fitted: [cost, setup]

add_rms_norm:
  inputs: {a: whole, b: whole, weights: row}
  outputs: {c: whole, sum: whole}
  arithmetic: 5
  reductions: 1
  merges_rows_to: 2000  # assumed to be as for rms_norm
  fitted: [cost, trip]

add_rms_norm_quant:
  inputs: {a: whole, b: whole, weights: row}
  outputs: {c: whole, sum: whole, scales: column fp32}
  arithmetic: 8
  reductions: 2
  dtype_out: int8
  fitted: [cost, setup]

swiglu_quant:
  inputs: {a: halves}
  outputs: {c: whole, scales: column fp32}
  arithmetic: 6
  transcendental: 2
  reductions: 1
  dtype_out: int8
  fitted: [cost, setup]

# Each half is first multiplied by a scale for each column, and one for each row.
dequant_swiglu_quant:
  inputs: {a: halves, gate_scales: row fp32, up_scales: row fp32, row_scales: column fp32}
  outputs: {c: whole, scales: column fp32}
  arithmetic: 10
  transcendental: 2
  reductions: 1
  dtype: int32
  dtype_out: int8
  fitted: [cost, setup]

# Accumulate, subtract the mean, square, accumulate, multiply by the row's factor and by the weight, and add the bias.
layer_norm:
  inputs: {a: whole, b: row, bias: row}
  arithmetic: 7
  reductions: 2
  fitted: [cost, setup]

# x cos + rotated(x) sin, with one token to a row.
rope:
  inputs: {a: whole, cos: head, sin: head}
  outputs: {a: whole}
  arithmetic: 3
  fp32: false
  fitted: [cost]

# A sigmoid, a bias and the steps of a sort; reductions pick the best groups of experts, pick the best experts, and sum
# their weights. The few choices and weights of a token count as one number each.
moe_gating_topk:
  inputs: {a: whole, b: row}
  outputs: {c: whole, experts: column int32, weights: column}
  arithmetic: 100  # inferred: in a profile of the 910B, a sort takes about as long as so many steps
  transcendental: 2
  reductions: 3
  dtype: fp32
  fitted: [cost]
