# Qwen3-14B on one card, with 32 clients, as measured in Cheongroach/910BvsH20: a median TTFT of 1,686 ms, a median TPOT of
# 58.4 ms, and 439 tokens/s. The model has the sizes on its Hugging Face page.
#
#   aicsim run scenarios/examples/serve-qwen3-14b.yaml
#   aicsim run scenarios/examples/serve-qwen3-14b.yaml --set serve.policy=whole_prompts --set serve.graph=false
version: 1
chip: Ascend910B4_64G
serve:
  model:
    model_type: qwen3
    num_hidden_layers: 40
    hidden_size: 5120
    intermediate_size: 17408
    num_attention_heads: 40
    num_key_value_heads: 8
    head_dim: 128
    vocab_size: 151936
    max_position_embeddings: 40960
    torch_dtype: bfloat16
  policy: chunked
  graph: true
  max_num_seqs: 32
  max_num_batched_tokens: 4096
  gpu_memory_utilization: 0.88
  enable_prefix_caching: false
  requests: {count: 64, input_tokens: 1024, output_tokens: 128, concurrency: 32}
