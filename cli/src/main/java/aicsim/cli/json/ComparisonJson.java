package aicsim.cli.json;

import aicsim.compare.Change;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Every change between two results. */
public final class ComparisonJson {
    private ComparisonJson() {}

    public static Map<String, Object> of(Stream<Change> changes, Predicate<Change> regressed) {
        Map<String, Object> json = Json.document();
        json.put("changes", changes.map(change -> change(change, regressed.test(change))));
        return json;
    }

    private static Map<String, Object> change(Change change, boolean regression) {
        Map<String, Object> json = Json.object();
        json.put("path", change.path());
        json.put("before", change.before());
        json.put("after", change.after());
        change.percent().ifPresent(percent -> json.put("percent", percent));
        json.put("regression", regression);
        return json;
    }
}
