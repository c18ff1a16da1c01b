package aicsim.kernel.matmul;

import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Quantity;
import aicsim.input.Type;
import aicsim.input.Value;
import aicsim.kernel.Draw;
import aicsim.kernel.EvenGroups;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Random;
import org.apache.commons.math3.distribution.BinomialDistribution;

/**
 * {@code group_list: {experts: E, skew: S}}. For each request, every one of the m rows goes to expert i, counted from 1,
 * with a probability proportional to 1 / i^S.
 */
final class ExpertLoads implements Draw {
    static final KeyTable TABLE = new KeyTable("expert_loads");
    private static final Key<Integer> EXPERTS =
            TABLE.required("experts", Type.whole(1, GroupList.MAX_EXPERTS), "How many experts share the `m` rows");
    private static final Key<Double> SKEW = TABLE.withDefault(
            "skew",
            Type.measure(Quantity.NUMBER, 0, 10),
            0.0,
            "Each row goes to expert i, counted from 1, with a probability proportional to 1 / i^`skew`");

    private final Value written;

    /** For each expert, the chance that it gets a row which no expert before it got. */
    private final double[] chances;

    ExpertLoads(Value written) {
        Fields keys = written.asFields().allowOnly(TABLE);
        double skew = keys.read(SKEW);
        this.written = written;
        this.chances = new double[keys.read(EXPERTS)];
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
        return spell(IntArrayList.wrap(counts), kernel);
    }

    /** An even spread reads the most weights. */
    @Override
    public Value largest(Fields kernel) {
        return spell(EvenGroups.of(rows(kernel), chances.length, chances.length), kernel);
    }

    private static int rows(Fields kernel) {
        return kernel.read(MatmulOp.M).intValue();
    }

    private Value spell(List<Integer> counts, Fields kernel) {
        if (GroupList.isTotals(kernel)) {
            throw kernel.error(MatmulOp.GROUP_LIST_TYPE, "a group_list that is drawn has counts");
        }
        return Value.ofPlain(written.place(), written.key(), counts);
    }
}
