package aicsim.replay;

import aicsim.Scenarios;
import aicsim.scenario.Scenario;
import java.util.Locale;
import java.util.Random;

/** Small plain matmuls with ragged edges, on odd chips, that between them use every key of the plain kernel. */
final class RandomMatmuls {
    final int batch;
    final int m;
    final int n;
    final int k;
    final int elementBytes;
    final String keys;
    final String chip;

    private final Random random;

    RandomMatmuls(long seed) {
        random = new Random(seed);
        batch = pick(1, 1, 2, 3);
        m = 1 + random.nextInt(400);
        n = 1 + random.nextInt(400);
        k = 1 + random.nextInt(700);
        String type = pick("bf16", "fp16", "fp32");
        elementBytes = type.equals("fp32") ? 4 : 2;
        int baseK = pick(16, 32, 48);
        keys = String.format(
                Locale.ROOT,
                "batch: %d, m: %d, n: %d, k: %d, dtype: %s, trans_a: %b, trans_b: %b, base_m: %d, base_n: %d, base_k: %d,"
                        + " l1_ka: %d, l1_kb: %d, l1_buffers: %d, l0_buffers: %d, l0c_buffers: %d, unit_flag: %b,"
                        + " l2: %s, bypass: %s, order: %s",
                batch,
                m,
                n,
                k,
                type,
                random.nextBoolean(),
                random.nextBoolean(),
                pick(48, 64, 100),
                pick(48, 80, 128),
                baseK,
                baseK * pick(1, 2, 3),
                baseK * pick(1, 2, 3),
                pick(1, 2, 3),
                pick(1, 2),
                pick(1, 2),
                random.nextBoolean(),
                pick("cold", "warm"),
                pick("none", "none", "a", "b", "b c"),
                pick("row_major", "column_major", "sliding_window", "swizzle", "blocks, block_m: 150, block_n: 170"));
        chip = String.format(
                Locale.ROOT,
                "{base: %s, cores: %d, l2_size: %s, l2_sharing: %s, bw_l2: %s, bw_hbm: %s, queue_depth: %d}",
                pick("Ascend950DT", "Ascend910B2"),
                pick(1, 2, 5, 12, 36),
                pick("128KiB", "512KiB", "128MiB"),
                pick("sliced", "pooled"),
                pick("0.5TB/s", "7.5TB/s"),
                pick("0.1TB/s", "4TB/s"),
                pick(3, 8, 32));
    }

    Scenario scenario(String timing) {
        return Scenarios.read("{chip: " + chip + ", timing: " + timing + ", kernels: [{" + keys + "}]}");
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
