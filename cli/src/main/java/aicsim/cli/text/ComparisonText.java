package aicsim.cli.text;

import aicsim.compare.Change;
import aicsim.result.Decimals;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import org.apache.commons.lang3.StringUtils;

/** What changed between two results: the inputs, then the times, then the reasons. */
public final class ComparisonText {
    private static final int MOST_ROWS = 25;
    private static final int WIDEST_CELL = 30;

    private ComparisonText() {}

    public static String of(List<Change> changes, OptionalDouble threshold) {
        if (changes.isEmpty()) {
            return "The results are the same.\n";
        }
        double limit = threshold.orElse(Double.POSITIVE_INFINITY);
        long details = changes.stream()
                .filter(change -> change.kind() == Change.Kind.DETAIL)
                .count();
        long regressions =
                changes.stream().filter(change -> change.isRegression(limit)).count();
        return section("input", Change.Kind.INPUT, changes, limit)
                + section("time", Change.Kind.TIME, changes, limit)
                + section("reason", Change.Kind.REASON, changes, limit)
                + (details == 0 ? "" : Text.count(details, "other field") + " changed; --json lists them.\n")
                + (threshold.isEmpty()
                        ? ""
                        : Text.count(regressions, "time") + " grew by more than " + Decimals.plain(limit) + "%.\n");
    }

    private static String section(String title, Change.Kind kind, List<Change> changes, double limit) {
        List<Change> shown = changes.stream()
                .filter(change -> change.kind() == kind)
                .sorted(Comparator.comparing(change -> !change.isRegression(limit)))
                .toList();
        TextTable table = new TextTable("lrrrl", title, "before", "after", "change", "");
        for (Change change : shown.subList(0, Math.min(MOST_ROWS, shown.size()))) {
            OptionalDouble percent = change.percent();
            table.add(
                    change.path(),
                    cell(change.before()),
                    cell(change.after()),
                    percent.isEmpty()
                            ? ""
                            : (percent.getAsDouble() > 0 ? "+" : "") + Decimals.fixed(percent.getAsDouble(), 2) + "%",
                    change.isRegression(limit) ? "REGRESSION" : "");
        }
        String more = shown.size() > MOST_ROWS ? "  and " + (shown.size() - MOST_ROWS) + " more\n" : "";
        return shown.isEmpty() ? "" : table + more + "\n";
    }

    private static String cell(String value) {
        return value.isEmpty() ? "absent" : StringUtils.abbreviate(value, WIDEST_CELL);
    }
}
