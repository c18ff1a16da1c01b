# CANN's operators, without their versions, and the kernel that each becomes. Positions of inputs count from 0.
#   as      how its operands are read, unless it is a vector function: see Operators
#   fn      a vector function, by its name or defined as in docs/vector.md
#   size    the input that gives m x n; by default the first output does
#   row     the input that is as long as a row; by default a row is the last dimension
#   counts  the input that, if it is given, says which rows of an experts' buffer are in use
#   follows `matmul`: where the export has no shapes, it works on the output of the last matmul
#   guess   what is taken for granted
# The orders of arguments are those of hicann/ops-nn, hicann/ops-transformer and vllm-project/vllm-ascend. Steps are
# counted from each formula, unless a comment says otherwise.

MatMul BatchMatMul QuantBatchMatmul QuantMatmul WeightQuantBatchMatmul: {as: matmul}
TransposeBatchMatMul: {as: permuted_matmul}
GroupedMatmul: {as: grouped_matmul}
FlashAttentionScore: {as: attention}
FlashAttentionScoreGrad: {as: attention_gradient}
FusedInferAttentionScore: {as: serving_attention}
MoeDistributeDispatch: {as: dispatch}
MoeDistributeCombine: {as: combine}

# These read only as much as they write.
TensorMove: {as: copy}
Slice SliceD StridedSlice StridedSliceD AsStrided Concat ConcatD Pack Transpose TransposeD TransData Gather GatherElements Index:
  as: copy
  guess: its pieces are taken to be contiguous

# Elementwise. Either of two inputs may be broadcast.
Add Adds Sub: {fn: add}
Mul Muls: {fn: mul}
Div RealDiv: {fn: {name: divide, inputs: {a: whole, b: whole}, transcendental: 1, fp32: false}}
Pow Pows: {fn: {name: power, inputs: {a: whole, b: whole}, arithmetic: 1, transcendental: 2}}
Maximum Minimum Equal NotEqual Less LessEqual Greater GreaterEqual LogicalAnd LogicalOr:
  fn: {name: compare, inputs: {a: whole, b: whole}, arithmetic: 1, fp32: false}
Relu: {fn: relu}
Neg Abs Square LogicalNot: {fn: relu, guess: relu stands in for it}
Exp Log Sqrt Rsqrt Reciprocal: {fn: {name: transcendental, transcendental: 1, fp32: false}}
# Range reduction and a polynomial; inferred from Vector's time in a profile of the 910B.
Sin Cos: {fn: {name: sine, arithmetic: 30}}
Cast: {fn: cast}
Gelu: {fn: gelu}
Sigmoid: {fn: sigmoid}
FastGelu Swish Silu Tanh: {fn: sigmoid, guess: sigmoid stands in for it}
ZerosLike OnesLike Fill: {fn: {name: fill, inputs: {}, fp32: false}}

# Norms and activations.
Softmax: {fn: softmax, guess: the axis is taken to be the last}
RmsNorm: {fn: rms_norm, row: 1}
LayerNorm: {fn: layer_norm}
AddRmsNorm AddRmsNormBias: {fn: add_rms_norm, row: 2}
AddRmsNormQuant AddRmsNormDynamicQuant: {fn: add_rms_norm_quant, row: 2}
SwiGlu: {fn: swiglu}
SwiGluQuant: {fn: swiglu_quant}
DequantSwigluQuant: {fn: dequant_swiglu_quant, counts: 6}

# Quantisation.
DynamicQuant: {fn: quant, counts: 2}
AscendQuant: {fn: static_quant}
AscendDequant DequantBias: {fn: dequant}

# Reductions. The first output has one number for each row.
ReduceSum ReduceSumD ReduceMean ReduceMeanD ReduceMax ReduceMaxD ReduceMin ArgMax ArgMaxWithValue ArgMin:
  fn: {name: reduce, outputs: {c: column}, arithmetic: 1, reductions: 1, merges_rows_to: 1e9}
  size: 0
  guess: the axis is taken to be the last
LpNorm LpNormReduce:
  fn: {name: lp_norm, outputs: {c: column}, arithmetic: 2, reductions: 1, merges_rows_to: 1e9}
  size: 0
  guess: the axis is taken to be the last

# Serving.
RotaryPositionEmbedding RotaryPositionEmbeddingGrad RotaryMul InterleaveRope: {fn: rope}
_triton_rope: {fn: rope, follows: matmul}
split_qkv_rmsnorm_rope_kernel:
  fn: {name: qkv_norm_rope, inputs: {a: whole, b: row, cos: head, sin: head}, arithmetic: 7, reductions: 1}
  follows: matmul
MoeGatingTopK MoeGatingTopKSoftmax: {fn: moe_gating_topk, size: 0}
# The outputs are whole caches, of which only the new tokens are written.
ScatterPaKvCache ReshapeAndCacheNdKernel:
  fn: {name: cache_write, inputs: {a: whole, b: whole}, outputs: {keys: whole, values: whole}, fp32: false}
  size: 0

# Training.
RmsNormGrad:
  fn:
    name: rms_norm_grad
    inputs: {a: whole, b: whole, factors: column fp32, weights: row}
    outputs: {c: whole, weight_sums: row fp32}
    # Inferred from Vector's and the scalar unit's times in a profile of the 910B, at rows of 128 and 1024.
    arithmetic: 18
    reductions: 2
    merges_rows_to: 512
  row: 3
SwiGluGrad:
  fn: {name: swiglu_grad, inputs: {a: whole, b: halves}, outputs: {c: halves}, arithmetic: 10, transcendental: 2}
  size: 0
ApplyAdamW ApplyAdam:
  fn:
    name: adam
    inputs: {weights: whole, means: whole, variances: whole, gradients: whole}
    outputs: {weights: whole, means: whole, variances: whole}
    arithmetic: 13
    transcendental: 2
  size: 0
