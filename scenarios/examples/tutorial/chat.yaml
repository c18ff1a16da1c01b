version: 1
chip: Ascend950PR
serve:
  model: ../import/config.json    # the sizes of Llama 3 8B
  requests: {count: 100, rate: 4/s, input_tokens: 2000, output_tokens: 100}
  slo: {ttft: 1s, tpot: 25ms}
