package aicsim.kernel.matmul;

import aicsim.input.Fields;
import aicsim.input.Quantity;
import aicsim.input.Value;
import aicsim.kernel.Draw;
import aicsim.kernel.Kernel;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.math3.distribution.BinomialDistribution;

/**
 * {@code group_list: {experts: E, skew: S}}. For each request, every one of the m rows goes to expert i, counted from 1,
 * with a probability proportional to 1 / i^S.
 */
final class ExpertLoads implements Draw {
    private static final double MAX_SKEW = 10;

    private final Value written;

    /** For each expert, the chance that it gets a row which no expert before it got. */
    private final double[] chances;

    ExpertLoads(Value written) {
        Fields keys = written.asFields().allowOnly(List.of("experts", "skew"));
        double skew = keys.get("skew")
                .map(value -> value.as(Quantity.NUMBER, 0, MAX_SKEW))
                .orElse(0.0);
        this.written = written;
        this.chances = new double[keys.require("experts").asInt(1, GroupList.MAX_EXPERTS)];
        double rest = 0;
        for (int expert = chances.length - 1; expert >= 0; expert--) {
            double weight = StrictMath.pow(expert + 1, -skew);
            rest += weight;
            chances[expert] = weight / rest;
        }
    }

    /** One binomial draw for each expert, so the cost does not grow with the rows. */
    @Override
    public Value next(Random random, Fields kernel) {
        int left = rows(kernel);
        int[] counts = new int[chances.length];
        for (int expert = 0; expert < counts.length && left > 0; expert++) {
            counts[expert] = expert == counts.length - 1
                    ? left
                    : new BinomialDistribution(null, left, chances[expert])
                            .inverseCumulativeProbability(random.nextDouble());
            left -= counts[expert];
        }
        return spell(counts, kernel);
    }

    /** An even spread reads the most weights. */
    @Override
    public Value largest(Fields kernel) {
        int rows = rows(kernel);
        int[] counts = new int[chances.length];
        Arrays.setAll(counts, expert -> rows / counts.length + (expert < rows % counts.length ? 1 : 0));
        return spell(counts, kernel);
    }

    private static int rows(Fields kernel) {
        return kernel.require("m").asInt(1, Kernel.MAX_SIZE);
    }

    private Value spell(int[] counts, Fields kernel) {
        if (GroupList.isTotals(kernel)) {
            throw kernel.error("group_list_type", "a group_list that is drawn has counts");
        }
        return Value.ofPlain(written.place(), written.key(), IntArrayList.wrap(counts));
    }
}
