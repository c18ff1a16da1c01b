version: 1
kernels:
  - op: program
    flags: {never: {from: mte1, to: cube}}
    cube: [{wait: never}, {mmad: 16x16x16}]
