package aicsim.scenario;

import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.kernel.SizeDistribution;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;

/** A stream's named sizes. Each is drawn once per request, so all the kernels that name it agree. */
public final class Sizes {
    private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\d_]*");

    private final Map<String, SizeDistribution> byName = new LinkedHashMap<>();

    Sizes(Optional<Fields> sizes) {
        for (Value size : sizes.map(Fields::values).orElse(List.of())) {
            if (!NAME.matcher(size.key()).matches()) {
                throw size.error("the name of a size is a letter, and then letters, digits or _");
            }
            byName.put(size.key(), SizeDistribution.read(size));
        }
    }

    public Map<String, Integer> draw(Random random) {
        Map<String, Integer> drawn = new HashMap<>();
        byName.forEach((name, distribution) -> drawn.put(name, distribution.next(random)));
        return drawn;
    }

    Map<String, Integer> largest() {
        Map<String, Integer> largest = new HashMap<>();
        byName.forEach((name, distribution) -> largest.put(name, distribution.largest()));
        return largest;
    }

    /** Whether the value is the name of one of these sizes. */
    boolean isNamedBy(Value value) {
        if (byName.isEmpty() || !value.isText() || !NAME.matcher(value.asText()).matches()) {
            return false;
        }
        if (!byName.containsKey(value.asText())) {
            throw value.error("the stream has no size " + Names.quote(value.asText()) + "; "
                    + Names.hint(value.asText(), byName.keySet()));
        }
        return true;
    }
}
