package aicsim.sweep;

import aicsim.input.Value;
import aicsim.scenario.Overrides;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One entry of a sweep block: a key with a list or a range, or several keys that change together, with a list of lists.
 *
 * @param step the values of the keys at a position
 * @param isListed the values were written out, so they may name files
 */
record Axis(List<String> keys, int size, IntFunction<List<Value>> step, boolean isListed) {
    /** A key that the command line sets keeps that one value. */
    static Axis read(Value entry, Overrides fixed) {
        List<String> keys =
                Stream.of(entry.key().split(",", -1)).map(String::strip).toList();
        if (entry.isText() || (entry.isList() && entry.asList().isEmpty())) {
            throw entry.error("expected a list such as [1, 2, 4], or a range such as {from: 1, to: 8, step: 1}");
        }
        if (keys.size() > 1) {
            return together(keys, entry, fixed);
        }
        List<Value> values = fixed.get(entry.key())
                .map(List::of)
                .orElseGet(() -> entry.isList() ? entry.asList() : Range.read(entry));
        return new Axis(
                keys, values.size(), at -> List.of(Overrides.withKey(values.get(at), entry.key())), entry.isList());
    }

    private static Axis together(List<String> keys, Value entry, Overrides fixed) {
        List<List<Value>> steps = new ArrayList<>();
        for (Value step : entry.isList() ? entry.asList() : List.of(entry)) {
            if (!step.isList() || step.asList().size() != keys.size()) {
                throw step.error("expected a list of lists, each with " + keys.size() + " values");
            }
            steps.add(IntStream.range(0, keys.size())
                    .mapToObj(i -> fixed.get(keys.get(i))
                            .orElse(Overrides.withKey(step.asList().get(i), keys.get(i))))
                    .toList());
        }
        return new Axis(keys, steps.size(), steps::get, true);
    }
}
