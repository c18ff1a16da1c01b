# A kernel of your own: each core multiplies eight tiles, and its vector cores apply GELU to each while Cube does the next.
# Remove an 'initial', or a 'set', to see how a deadlock is reported.
#
#   aicsim run scenarios/examples/own-kernel.yaml
version: 1
chip: Ascend950PR
kernels:
  - name: matmul-gelu
    op: program
    tensors:
      a: {m: 2048, n: 1024}
      b: {m: 1024, n: 2048}
      c: {m: 2048, n: 2048}
    flags:
      l1_full: {from: mte2, to: mte1}
      l1_free: {from: mte1, to: mte2, initial: 2}
      l0_full: {from: mte1, to: cube}
      l0_free: {from: cube, to: mte1, initial: 2}
      l0c_full: {from: cube, to: fixpipe}
      l0c_free: {from: fixpipe, to: cube, initial: 2}
      ub_full: {from: fixpipe, to: vector}
      ub_free: {from: mte3, to: fixpipe, initial: 2}
      computed: {from: vector, to: mte3}
    cube:
      - loop: 8
        as: t
        do:
          - wait: l0c_free
          - loop: 8
            as: k
            do:
              - wait: l1_free
              - {load: a, m: 128, n: 128, tile: (t * cores + core) / 16 * 8 + k}
              - {load: b, m: 128, n: 128, tile: 16 * k + (t * cores + core) % 16}
              - set: l1_full
              - wait: l1_full
              - wait: l0_free
              - {copy: l0a, bytes: 32KiB}
              - {copy: l0b, bytes: 32KiB}
              - set: l1_free
              - set: l0_full
              - wait: l0_full
              - mmad: 128x128x128
              - set: l0_free
          - set: l0c_full
          - wait: l0c_full
          - wait: ub_free
          - {copy: ub, bytes: 64KiB}
          - set: l0c_free
          - set: ub_full
    vector:
      - loop: 8
        do:
          - wait: ub_full
          - {compute: gelu, elements: 8192, dtype: fp32, dtype_out: bf16}
          - set: computed
          - wait: computed
          - {store: c, m: 64, n: 128}
          - set: ub_free
