package aicsim.kernel.matmul;

import aicsim.Scenarios;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.scenario.Scenario;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** A small legal matmul of one strategy, with ragged edges, on 1 to 64 cores of either family. */
public final class RaggedMatmul {
    private final Random random;
    private final Strategy strategy;
    private final boolean is950;
    private final StringJoiner work = new StringJoiner(", ");
    private final StringJoiner tiling = new StringJoiner(", ");
    private final String chip;

    public RaggedMatmul(Strategy strategy, long seed) {
        // Small seeds in a row would otherwise give nearly the same first draws.
        this.random = new Random(seed * 0x9E3779B97F4A7C15L + strategy.ordinal());
        this.strategy = strategy;
        this.is950 = random.nextBoolean();
        this.chip = "{base: " + (is950 ? "Ascend950PR" : "Ascend910B2") + ", cores: " + upTo(pick(4, 16, 64))
                + ", l2_size: " + pick("256KiB", "128MiB") + ", l2_sharing: " + pick("sliced", "pooled")
                + ", queue_depth: " + pick(2, 32, 32) + "}";
        drawShape();
        drawTypes();
        drawTiling();
    }

    /** With the keys that were drawn. */
    public Scenario scenario(String timing) {
        return scenario(timing, ", " + tiling);
    }

    /** With the keys that were drawn, and these overrides. */
    public Scenario scenarioWith(String... settings) {
        return Scenarios.read(yaml("calibrated", ", " + tiling), settings);
    }

    /** With these tiling keys, each after a comma, in place of those that were drawn. */
    public Scenario scenario(String timing, String tilingKeys) {
        return Scenarios.read(yaml(timing, tilingKeys));
    }

    @Override
    public String toString() {
        return chip + " " + work + ", " + tiling;
    }

    private String yaml(String timing, String tilingKeys) {
        return "{chip: " + chip + ", timing: " + timing + ", kernels: [{" + work + tilingKeys + "}]}";
    }

    private void drawShape() {
        int side = strategy == Strategy.MERGE_BATCH ? 40 : strategy == Strategy.ITER_BATCH ? 90 : 300;
        int k = strategy.splitsK() ? 800 + upTo(800) : upTo(strategy.stacksBatches() ? 140 : 500);
        work.add("n: " + 2 * upTo(side / 2)).add("k: " + k);
        work.add("trans_a: " + oneIn(3)).add("trans_b: " + oneIn(2)).add("l2: " + pick("cold", "cold", "warm"));
        if (strategy == Strategy.GROUPED || (!strategy.stacksBatches() && oneIn(8))) {
            work.add(random.ints(upTo(6), -40, 150)
                    .mapToObj(rows -> Math.max(0, rows) + " ")
                    .collect(Collectors.joining("", "group_list: ", upTo(100) + pick("", " 0"))));
            return;
        }
        work.add("m: " + upTo(side)).add("batch: " + (strategy.stacksBatches() ? upTo(70) : pick(1, 1, 2, 3)));
        if (strategy != Strategy.MERGE_BATCH) {
            work.add("broadcast: " + pick("none", "none", "a", "b"));
        }
    }

    private void drawTypes() {
        if (!strategy.stacksBatches() && oneIn(5)) {
            work.add("dtype_b: " + pick("int8", "int4", "mxfp4"));
        } else {
            work.add("dtype: "
                    + (is950 ? pick("bf16", "fp32", "fp8", "mxfp8", "mxfp4") : pick("fp16", "fp32", "int8", "int4")));
        }
        work.add("epilogue: " + pick("none", "none", "none", "gelu", "add", "swiglu"));
    }

    private void drawTiling() {
        tiling.add("strategy: " + strategy);
        if (oneIn(2)) {
            int least = strategy == Strategy.MERGE_BATCH ? 48 : 16;
            tiling.add("base_m: " + pick(least, 50, 64)).add("base_n: " + pick(least, 64, 70));
            tiling.add("l1_buffers: " + upTo(strategy.stacksBatches() ? 2 : 4)).add("l0_buffers: " + upTo(2));
            tiling.add("l0c_buffers: " + upTo(2)).add("unit_flag: " + oneIn(2));
            tiling.add(
                    "order: " + pick("row_major", "swizzle", "sliding_window", "super_tiles, super_m: 2, super_n: 3"));
            if (!strategy.stacksBatches()) {
                tiling.add("base_k: 64").add("l1_ka: " + 64 * upTo(2)).add("l1_kb: " + 64 * upTo(2));
            }
        }
        if (strategy.splitsK() && oneIn(2)) {
            tiling.add("split_k: " + (1 + upTo(3)));
        }
        if (!strategy.splitsK() && !strategy.stacksBatches()) {
            tiling.add("tail_split: " + !oneIn(3));
        }
        if (is950 && oneIn(3)) {
            tiling.add("store_via: " + pick("ub", "fixpipe"));
        }
        if (!strategy.stacksBatches() && oneIn(5)) {
            tiling.add("nd2nz: a");
        }
    }

    private int upTo(int most) {
        return 1 + random.nextInt(most);
    }

    private boolean oneIn(int cases) {
        return random.nextInt(cases) == 0;
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
