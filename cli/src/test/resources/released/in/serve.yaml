serve:
  model: config.json
  requests: {count: 4, input_tokens: 64, output_tokens: 4, concurrency: 2}
sweep:
  serve.tp: [1]
