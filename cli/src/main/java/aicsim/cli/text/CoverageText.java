package aicsim.cli.text;

import aicsim.profile.Coverage;
import aicsim.profile.Omissions;
import aicsim.result.Decimals;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** What became of an export's rows. */
public final class CoverageText {
    private static final int LONGEST_TYPE = 32;

    private CoverageText() {}

    /** One line, in which the imported rows were {@code verb}. */
    public static String summary(Coverage coverage, String verb) {
        String share = coverage.share()
                .map(part -> " (" + Decimals.percent(part) + " of the time, collectives aside)")
                .orElse("");
        return Text.count(coverage.rows(), "row") + ": " + coverage.imported() + " " + verb + share + ", "
                + coverage.omittedRows() + " skipped"
                + (coverage.unselected() > 0 ? ", " + coverage.unselected() + " not selected" : "") + "\n";
    }

    /** The first so many kinds of skipped rows; nothing if there are none. */
    public static String skipped(Coverage coverage, int shown) {
        List<Omissions.Group> groups = coverage.omitted();
        if (groups.isEmpty()) {
            return "";
        }
        TextTable table = new TextTable("lrrrl", "skipped", "rows", "total us", "first line", "reason");
        groups.stream()
                .limit(shown)
                .forEach(group -> table.add(
                        type(group.type()),
                        Long.toString(group.rows()),
                        Decimals.micros(group.totalUs()),
                        group.lines().get(0).toString(),
                        group.reason()));
        long rest = groups.stream().skip(shown).mapToLong(Omissions.Group::rows).sum();
        return "\n" + table + (rest > 0 ? "  and " + Text.count(rest, "row") + " of other kinds\n" : "");
    }

    /** The type of a custom kernel is its mangled signature. */
    static String type(String type) {
        return StringUtils.abbreviate(type, LONGEST_TYPE);
    }
}
