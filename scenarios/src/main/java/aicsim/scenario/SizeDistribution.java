package aicsim.scenario;

import aicsim.input.Fields;
import aicsim.input.Quantity;
import aicsim.input.Value;
import aicsim.kernel.Kernel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** A size that is drawn for each request. */
sealed interface SizeDistribution {
    int next(Random random);

    int largest();

    /** Reads a list of equally likely sizes, or a mapping that names its {@code distribution}. */
    static SizeDistribution read(Value value) {
        if (!value.isMapping()) {
            return Choice.read(value, Optional.empty());
        }
        Fields keys = value.asFields();
        return switch (keys.require("distribution").asChoice(Kind.class)) {
            case CHOICE -> {
                keys.allowOnly(List.of("distribution", "values", "weights"));
                yield Choice.read(keys.require("values"), keys.get("weights"));
            }
            case UNIFORM -> {
                keys.allowOnly(List.of("distribution", "min", "max"));
                int min = keys.require("min").asInt(1, Kernel.MAX_SIZE);
                yield new Uniform(min, keys.require("max").asInt(min, Kernel.MAX_SIZE));
            }
            case LOGNORMAL -> {
                keys.allowOnly(List.of("distribution", "median", "sigma", "max"));
                int median = keys.require("median").asInt(1, Kernel.MAX_SIZE);
                double sigma = keys.require("sigma").as(Quantity.NUMBER, 0, 10);
                yield new LogNormal(median, sigma, keys.require("max").asInt(median, Kernel.MAX_SIZE));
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
            List<Integer> sizes = values.asList().stream()
                    .map(size -> size.asInt(1, Kernel.MAX_SIZE))
                    .toList();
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
