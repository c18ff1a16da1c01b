package aicsim.tune;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Some of a tiling's keys, as a user would write them. */
record Keys(Map<String, Object> values) {
    static final Keys NONE = new Keys(Map.of());

    Keys with(String key, Object value) {
        return and(new Keys(Map.of(key, value)));
    }

    Keys and(Keys other) {
        Map<String, Object> both = new HashMap<>(values);
        both.putAll(other.values);
        return new Keys(both);
    }

    /** Each of the first with each of the second. */
    static List<Keys> cross(List<Keys> first, List<Keys> second) {
        List<Keys> crossed = new ArrayList<>();
        for (Keys one : first) {
            for (Keys other : second) {
                crossed.add(one.and(other));
            }
        }
        return crossed;
    }
}
