# One die of an Ascend 910_9381 (Atlas A3).
like: Ascend910_9382
