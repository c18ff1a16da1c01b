# An expert layer of DeepSeek-V3's sizes on one of 16 ranks, with its 2,048 tokens in two micro-batches. While the experts
# work on one, the other's all-to-all is on the link. The stream "whole" then runs the same layer in one piece.
#
#   aicsim run scenarios/examples/two-micro-batches.yaml
version: 1
chip: Ascend910_9382
streams:
  - name: exchange
    kernels:
      - {name: dispatch_1, op: all_to_all, bytes: 56MiB, ranks: 16}
      - {name: dispatch_2, op: all_to_all, bytes: 56MiB, ranks: 16}
      - {name: combine_1, op: all_to_all, bytes: 112MiB, ranks: 16, waits_for: experts.down_1}
      - {name: combine_2, op: all_to_all, bytes: 112MiB, ranks: 16, waits_for: experts.down_2}
  - name: experts
    kernels:
      - &gate_up {name: gate_up_1, m: 8192, n: 4096, k: 7168, dtype: int8, group_list: {experts: 16}, waits_for: exchange.dispatch_1}
      - &down {name: down_1, m: 8192, n: 7168, k: 2048, dtype: int8, group_list: {experts: 16}}
      - {<<: *gate_up, name: gate_up_2, waits_for: exchange.dispatch_2}
      - {<<: *down, name: down_2}
  - name: whole
    after: exchange
    kernels:
      - {name: dispatch, op: all_to_all, bytes: 112MiB, ranks: 16}
      - {name: gate_up, m: 16384, n: 4096, k: 7168, dtype: int8, group_list: {experts: 16}}
      - {name: down, m: 16384, n: 7168, k: 2048, dtype: int8, group_list: {experts: 16}}
      - {name: combine, op: all_to_all, bytes: 224MiB, ranks: 16}
