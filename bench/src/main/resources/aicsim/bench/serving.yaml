# Qwen3-32B on four dies of an A3, with lengths like those of Azure's conversations: 1,100 tokens in and 265 out on average.
version: 1
chip: Ascend910_9382
serve:
  model: {model_type: qwen3, num_hidden_layers: 64, hidden_size: 5120, intermediate_size: 25600, num_attention_heads: 64,
    num_key_value_heads: 8, head_dim: 128, vocab_size: 151936, max_position_embeddings: 40960}
  tp: 4
  requests:
    count: 2000
    rate: 4/s
    input_tokens: {distribution: lognormal, median: 800, sigma: 0.8, max: 8000}
    output_tokens: {distribution: lognormal, median: 210, sigma: 0.7, max: 1000}
  slo: {ttft: 2s, tpot: 50ms}
