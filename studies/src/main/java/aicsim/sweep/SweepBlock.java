package aicsim.sweep;

import aicsim.input.Fields;
import aicsim.input.Value;
import aicsim.scenario.Overrides;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** The cross product of a {@code sweep:} block's axes. The last one changes fastest, and no point is stored. */
final class SweepBlock {
    static final long MAX_CASES = 1_000_000_000;

    private final List<Axis> axes = new ArrayList<>();
    private final List<String> keys = new ArrayList<>();
    private final long count;

    SweepBlock(Value block, Overrides fixed) {
        Fields entries = block.asFields();
        long product = 1;
        for (String name : entries.keys()) {
            Value entry = entries.get(name).orElseThrow(() -> entries.error(name, "has no values"));
            Axis axis = Axis.read(entry, fixed);
            new Overrides(axis.step().apply(0)).requireKnown();
            for (String key : axis.keys()) {
                if (keys.contains(key)) {
                    throw entry.error("'" + key + "' is swept twice");
                }
                keys.add(key);
            }
            axes.add(axis);
            product *= axis.size();
            if (product > MAX_CASES) {
                throw entry.error("brings the sweep past the limit of " + MAX_CASES + " cases");
            }
        }
        if (axes.isEmpty()) {
            throw block.error("names no key");
        }
        this.count = product;
    }

    long count() {
        return count;
    }

    List<String> keys() {
        return List.copyOf(keys);
    }

    /** A value for each key, in their order. */
    List<Value> point(long number) {
        List<Value> values = new ArrayList<>();
        long stride = count;
        for (Axis axis : axes) {
            stride /= axis.size();
            values.addAll(axis.step().apply((int) (number / stride % axis.size())));
        }
        return values;
    }

    /** The numbers of a few points in which every listed value occurs. */
    LongStream pointsWithEveryListedValue() {
        LongStream.Builder numbers = LongStream.builder().add(0);
        long stride = count;
        for (Axis axis : axes) {
            stride /= axis.size();
            for (int at = 1; axis.isListed() && at < axis.size(); at++) {
                numbers.add(at * stride);
            }
        }
        return numbers.build();
    }
}
