# Flash attention for one head, written as a program. Its parameters switch on one optimisation after another, in the order
# of the flash_attn_lite_story sample of hicann/cann-samples. Raise the 'initial' of slot_free to see how a race is reported.
#
#   aicsim sweep scenarios/examples/flash-attention.yaml --out steps.csv
#   aicsim run scenarios/examples/flash-attention.yaml --set params.on_chip=1
#   aicsim tune scenarios/examples/flash-attention.yaml flash
#
# A task is 128 queries, of which each vector core has half. It meets the keys in blocks of 128, each in four stages:
#
#   cube     S = Q K'                  R = P V
#   vector             P = softmax(S)           O = rescaled O + R
version: 1
chip: Ascend950PR
kernels:
  - name: flash
    op: program
    params:
      tokens: 8192          # a multiple of 128 x group
      vector_cycles: 1486   # for a block, as measured on the sample
      on_chip: 2            # 0: all results pass through global memory; 1: S and R go straight to UB; 2: and P to L1
      group: 2              # blocks that pass each stage together, each in a slot of its own
      depth: 2              # products under way in the cube core, each with a slot in L1 and in every L0
      ahead: 1              # by how many groups S runs ahead of R
      blocks: ceil_div(tokens, 128)
      groups: ceil_div(blocks, group)
      open: group * (ahead + 1)   # blocks that have begun and not ended
    tune:
      on_chip: [0, 1, 2]
      group: [1, 2, 4]
      depth: [1, 2]
      ahead: [0, 1, 2]

    tensors:
      Q: {m: tokens, n: 128}
      K: {m: tokens, n: 128}
      V: {m: tokens, n: 128}
      O: {m: tokens, n: 128}
      # Workspaces, with a tile for each slot of each core.
      S: {m: 128 * cores * group, n: 128, dtype: fp32}
      P: {m: 128 * cores * open, n: 128}
      R: {m: 128 * cores * group, n: 128, dtype: fp32}

    buffers:
      q: {in: l1, bytes: 32KiB}
      kv: {in: l1, bytes: 32KiB, slots: depth}
      p_l1: {in: l1, bytes: 32KiB, slots: open}
      a: {in: l0a, bytes: 32KiB, slots: depth}
      b: {in: l0b, bytes: 32KiB, slots: depth}
      c: {in: l0c, bytes: 64KiB, slots: depth}
      s_ub: {in: ub, bytes: 32KiB, slots: group}
      p_ub: {in: ub, bytes: 16KiB, slots: group}
      r_ub: {in: ub, bytes: 32KiB, slots: group}
      o: {in: ub, bytes: 32KiB}
      s_gm: {in: gm, bytes: 64KiB, slots: group}
      p_gm: {in: gm, bytes: 32KiB, slots: open}
      r_gm: {in: gm, bytes: 64KiB, slots: group}

    flags:
      # A block begins only when fewer than 'open' are under way. With one, the four stages take turns.
      block_done: {from: vector, to: mte2, initial: open}
      # Inside the cube core.
      q_free: {from: mte1, to: mte2, initial: 1}
      slot_free: {from: fixpipe, to: mte2, initial: depth}
      loaded: {from: mte2, to: mte1}
      copied: {from: mte1, to: cube}
      multiplied: {from: cube, to: fixpipe}
      # From the cube core to the vector cores.
      in_ub: {from: fixpipe, to: vector}
      in_gm: {from: fixpipe, to: vector_mte2}
      s_free: {from: vector, to: fixpipe, initial: group}
      r_free: {from: vector, to: fixpipe, initial: group}
      # And back.
      p_in_l1: {from: mte3, to: mte1}
      p_in_gm: {from: mte3, to: mte2}
      # Inside a vector core.
      fetched: {from: vector_mte2, to: vector}
      computed: {from: vector, to: mte3}
      p_free: {from: mte3, to: vector, initial: group}

    define:
      # The cube core's product number 'turn', of a slot of 'left' and the K or V that has just been loaded.
      multiply:
        - set: loaded
        - wait: loaded
        - {copy: l0a, bytes: 32KiB, reads: {left: left_slot}, writes: {a: turn}}
        - {copy: l0b, bytes: 32KiB, reads: {kv: turn}, writes: {b: turn}}
        - set: copied
        - wait: copied
        - {mmad: 128x128x128, reads: {a: turn, b: turn}, writes: {c: turn}}
        - set: multiplied
        - wait: multiplied
        - wait: result_free
        - when: on_chip
          do:
            - {copy: ub, bytes: 64KiB, reads: {c: turn}, writes: {ub: i}}
            - set: in_ub
        - when: on_chip == 0
          do:
            - {store: X, m: 128, n: 128, tile: core * group + i, reads: {c: turn}, writes: {gm: i}}
            - set: in_gm
        - set: slot_free
      # A vector core's half of that product.
      receive:
        - {when: on_chip, do: [wait: in_ub]}
        - when: on_chip == 0
          do:
            - wait: in_gm
            - {load: X, m: 64, n: 128, tile: 2 * (core * group + i) + half, reads: {gm: i}, writes: {ub: i}}
            - set: fetched
            - wait: fetched

      # The four stages. A block is number i of its group, and its P has slot p.
      scores:
        - wait: block_done
        - wait: slot_free
        - {load: K, m: 128, n: 128, tile: block, writes: {kv: turn}}
        - call: multiply
          with: {i: i, turn: turn, left: q, left_slot: 0, X: S, ub: s_ub, gm: s_gm, result_free: s_free}
      softmax:
        - {call: receive, with: {i: i, X: S, ub: s_ub, gm: s_gm}}
        - wait: p_free
        # Six steps for each element, to the two of 'accumulate'.
        - {busy: vector, cycles: vector_cycles - vector_cycles / 4, reads: {s_ub: i}, writes: {p_ub: i}}
        - set: s_free
        - set: computed
        - wait: computed
        - when: on_chip == 2
          do:
            - {copy: l1, bytes: 16KiB, reads: {p_ub: i}, writes: {p_l1: p}}
            - set: p_in_l1
        - when: on_chip < 2
          do:
            - {store: P, m: 64, n: 128, tile: 2 * (core * open + p % open) + half, reads: {p_ub: i}, writes: {p_gm: p}}
            - set: p_in_gm
        - set: p_free
      values:
        - wait: slot_free
        - {load: V, m: 128, n: 128, tile: block, writes: {kv: turn}}
        - {when: on_chip == 2, do: [wait: p_in_l1]}
        - when: on_chip < 2
          do:
            - wait: p_in_gm
            - {load: P, m: 128, n: 128, tile: core * open + p % open, reads: {p_gm: p}, writes: {p_l1: p}}
        - call: multiply
          with: {i: i, turn: turn, left: p_l1, left_slot: p, X: R, ub: r_ub, gm: r_gm, result_free: r_free}
      accumulate:
        - {call: receive, with: {i: i, X: R, ub: r_ub, gm: r_gm}}
        - {busy: vector, cycles: vector_cycles / 4, reads: {r_ub: i}, writes: o}
        - set: r_free
        - set: block_done

    cube:
      - loop: ceil_div(blocks - core, cores)
        as: task
        do:
          - wait: q_free
          - {load: Q, m: 128, n: 128, tile: task * cores + core, writes: q}
          - loop: groups + ahead
            as: g
            do:
              - when: g < groups
                do:
                  - loop: group
                    as: i
                    do:
                      - call: scores
                        with:
                          i: i
                          block: g * group + i
                          turn: (2 * task * groups + g + max(g - ahead, 0)) * group + i
              - when: g >= ahead
                do:
                  - loop: group
                    as: i
                    do:
                      - call: values
                        with:
                          i: i
                          block: (g - ahead) * group + i
                          p: (task * groups + g - ahead) * group + i
                          turn: (2 * task * groups + min(g + 1, groups) + g - ahead) * group + i
          - set: q_free

    vector:
      - loop: ceil_div(blocks - core, cores)
        as: task
        do:
          - loop: groups + ahead
            as: g
            do:
              - when: g < groups
                do:
                  - {loop: group, as: i, do: [{call: softmax, with: {i: i, p: (task * groups + g) * group + i}}]}
              - when: g >= ahead
                do:
                  - {loop: group, as: i, do: [{call: accumulate, with: {i: i}}]}
          - {compute: {name: normalise, arithmetic: 1}, elements: 64 * 128, dtype: fp32, dtype_out: bf16, writes: o}
          - set: computed
          - wait: computed
          # This needs no flag back: the next task's first P follows it on mte3, and comes before any use of o.
          - {store: O, m: 64, n: 128, tile: 2 * (task * cores + core) + half, reads: o}

sweep:
  params.on_chip, params.group, params.depth, params.ahead:
    - [0, 1, 1, 0]   # everything through global memory
    - [1, 1, 1, 0]   # S and R from L0C to UB
    - [2, 1, 1, 0]   # P from UB to L1
    - [2, 2, 1, 0]   # two slots between the cores
    - [2, 2, 2, 0]   # two slots inside the cube core
    - [2, 2, 2, 1]   # look-ahead
