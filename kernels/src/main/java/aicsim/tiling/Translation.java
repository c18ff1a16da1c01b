package aicsim.tiling;

import aicsim.input.Names;
import aicsim.input.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The keys that a dump has given so far, and what has been lost on the way. */
final class Translation {
    private final Dump dump;
    private final Map<String, Value> keys = new LinkedHashMap<>();
    private final List<String> losses = new ArrayList<>();

    Translation(Dump dump) {
        this.dump = dump;
    }

    Dump dump() {
        return dump;
    }

    Optional<Value> get(String key) {
        return Optional.ofNullable(keys.get(key));
    }

    void keep(String key, Value field) {
        put(key, field, field.toPlain());
    }

    /** Sets a key because of a field, unless an earlier field has set it otherwise. */
    void put(String key, Value field, Object plain) {
        Value value = Value.ofPlain(field.place(), key, plain);
        Value earlier = keys.putIfAbsent(key, value);
        if (earlier != null && !earlier.toPlain().equals(value.toPlain())) {
            throw field.error(
                    "gives " + key + " = " + plain + ", but " + earlier.place() + " gives " + earlier.toPlain());
        }
    }

    void lose(Value field, String what) {
        losses.add(field.place() + ": " + Names.quote(field.key()) + ": " + what);
    }

    GivenTiling result() {
        return new GivenTiling(List.copyOf(keys.values()), List.copyOf(losses));
    }
}
