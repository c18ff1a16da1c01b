package aicsim.kernel;

import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Quantity;
import aicsim.input.Type;
import aicsim.input.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** A size that is drawn for each request. */
public sealed interface SizeDistribution {
    Type<Integer> SIZE = Type.whole(1, Kernel.MAX_SIZE);

    KeyTable TABLE = new KeyTable("distribution");
    Key<Kind> DISTRIBUTION =
            TABLE.required("distribution", Type.choice(Kind.class), "A plain list is short for `choice`");
    Key<Value> VALUES = TABLE.optional(
            "values", Type.asWritten("a list", Type.json("array", "string", "number")), "", "For `choice`: the sizes");
    Key<Value> WEIGHTS = TABLE.optional("weights", VALUES.type(), "all equal", "How likely each is");
    Key<Integer> MIN = TABLE.optional("min", SIZE, "", "For `uniform`: the least size");
    Key<Value> MAX = TABLE.optional(
            "max",
            Type.asWritten("`min` or `median`, or more", SIZE.schema()),
            "",
            "For `uniform` and `lognormal`: the largest; a larger draw is clipped to it");
    Key<Integer> MEDIAN = TABLE.optional("median", SIZE, "", "For `lognormal`, whose draws are rounded");
    Key<Double> SIGMA = TABLE.optional(
            "sigma", Type.measure(Quantity.NUMBER, 0, 10), "", "The standard deviation of the size's logarithm");

    /** A size, a list of them, or a mapping of those keys. */
    Map<String, Object> SCHEMA = Map.of(
            "anyOf", List.of(SIZE.schema(), Map.of("type", "array", "minItems", 1, "items", SIZE.schema()), TABLE));

    int next(Random random);

    int largest();

    /** Reads a list of equally likely sizes, or a mapping that names its {@code distribution}. */
    static SizeDistribution read(Value value) {
        if (!value.isMapping()) {
            return Choice.read(value, Optional.empty());
        }
        Fields keys = value.asFields();
        return switch (keys.read(DISTRIBUTION)) {
            case CHOICE -> {
                keys.allowOnly(DISTRIBUTION, VALUES, WEIGHTS);
                yield Choice.read(keys.read(VALUES), keys.get(WEIGHTS));
            }
            case UNIFORM -> {
                keys.allowOnly(DISTRIBUTION, MIN, MAX);
                int min = keys.read(MIN);
                yield new Uniform(min, keys.read(MAX).asInt(min, Kernel.MAX_SIZE));
            }
            case LOGNORMAL -> {
                keys.allowOnly(DISTRIBUTION, MEDIAN, SIGMA, MAX);
                int median = keys.read(MEDIAN);
                double sigma = keys.read(SIGMA);
                yield new LogNormal(median, sigma, keys.read(MAX).asInt(median, Kernel.MAX_SIZE));
            }
        };
    }

    /** The values of {@code distribution}. */
    enum Kind {
        CHOICE,
        UNIFORM,
        LOGNORMAL
    }

    /** One of the sizes; {@code cumulative} holds the running total of their weights. */
    record Choice(List<Integer> sizes, List<Double> cumulative) implements SizeDistribution {
        static Choice read(Value values, Optional<Value> weights) {
            List<Integer> sizes = SIZE.list().read(values);
            if (sizes.isEmpty()) {
                throw values.error("the list of sizes is empty");
            }
            List<Value> given = weights.map(Value::asList).orElse(List.of());
            if (weights.isPresent() && given.size() != sizes.size()) {
                throw weights.get().error(given.size() + " weights for " + sizes.size() + " values");
            }
            List<Double> cumulative = new ArrayList<>();
            double total = 0;
            for (int i = 0; i < sizes.size(); i++) {
                total += given.isEmpty() ? 1 : given.get(i).as(Quantity.NUMBER, 1e-9, 1e15);
                cumulative.add(total);
            }
            return new Choice(sizes, cumulative);
        }

        @Override
        public int next(Random random) {
            int found = Collections.binarySearch(cumulative, random.nextDouble() * cumulative.get(sizes.size() - 1));
            return sizes.get(found < 0 ? -found - 1 : found);
        }

        @Override
        public int largest() {
            return Collections.max(sizes);
        }
    }

    /** Any size from min to largest. */
    record Uniform(int min, int largest) implements SizeDistribution {
        @Override
        public int next(Random random) {
            return min + random.nextInt(largest - min + 1);
        }
    }

    /** Rounded, and clipped to the range from 1 to largest. Token counts are often spread like this. */
    record LogNormal(int median, double sigma, int largest) implements SizeDistribution {
        @Override
        public int next(Random random) {
            return (int)
                    Math.max(1, Math.min(largest, Math.round(median * StrictMath.exp(sigma * random.nextGaussian()))));
        }
    }
}
