package aicsim.cli.text;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.filtering;
import static java.util.stream.Collectors.teeing;
import static java.util.stream.Collectors.toList;

import aicsim.compare.Change;
import aicsim.result.Decimals;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What changed between two results: the inputs, then the times, then the reasons. */
public final class ComparisonText {
    private static final int MOST_ROWS = 25;
    private static final int WIDEST_CELL = 30;
    private static final int MOST_PLACES = 10;

    private ComparisonText() {}

    public static String of(Stream<Change> all, OptionalDouble threshold) {
        Map.Entry<List<Change>, Long> listedAndCount = all.collect(
                teeing(filtering(change -> change.kind() != Change.Kind.DETAIL, toList()), counting(), Map::entry));
        List<Change> changes = listedAndCount.getKey();
        long details = listedAndCount.getValue() - changes.size();
        if (changes.isEmpty() && details == 0) {
            return "The results are the same.\n";
        }
        double limit = threshold.orElse(Double.POSITIVE_INFINITY);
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
        StringBuilder places = new StringBuilder();
        for (Change change : shown.subList(0, Math.min(MOST_ROWS, shown.size()))) {
            OptionalDouble percent = change.percent();
            boolean isLong = isLong(change);
            if (isLong) {
                places.append(places(change));
            }
            table.add(
                    change.path(),
                    isLong ? "see below" : cell(change.before()),
                    isLong ? "see below" : cell(change.after()),
                    percent.isEmpty()
                            ? ""
                            : (percent.getAsDouble() > 0 ? "+" : "") + Decimals.fixed(percent.getAsDouble(), 2) + "%",
                    change.isRegression(limit) ? "REGRESSION" : "");
        }
        String more = shown.size() > MOST_ROWS ? "  and " + (shown.size() - MOST_ROWS) + " more\n" : "";
        return shown.isEmpty() ? "" : table + more + places + "\n";
    }

    /** Cut to fit their cells, the two values might look the same. */
    private static boolean isLong(Change change) {
        return !change.before().isEmpty()
                && !change.after().isEmpty()
                && Math.max(change.before().length(), change.after().length()) > WIDEST_CELL;
    }

    private static String places(Change change) {
        List<String> places = WordDiff.of(change.before(), change.after());
        StringBuilder text = new StringBuilder("\n  " + Text.printable(change.path()) + ", [-before-]{+after+}:\n");
        places.stream()
                .limit(MOST_PLACES)
                .forEach(place -> text.append("    ").append(place).append('\n'));
        return text + (places.size() > MOST_PLACES ? "    and " + (places.size() - MOST_PLACES) + " more\n" : "");
    }

    private static String cell(String value) {
        return value.isEmpty() ? "absent" : StringUtils.abbreviate(value, WIDEST_CELL);
    }
}
