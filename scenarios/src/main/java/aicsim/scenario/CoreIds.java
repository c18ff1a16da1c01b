package aicsim.scenario;

import aicsim.hardware.chip.Chip;
import aicsim.input.Names;
import aicsim.input.Value;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sets of AI Cores, written like {@code 0-7, 16, 24-31}. */
public final class CoreIds {
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");
    private static final Pattern DASH = Pattern.compile("\\h?[-–]\\h?");

    private CoreIds() {}

    /** The cores in the order written. */
    public static IntList read(Value ids, Chip chip) {
        Set<Integer> cores = new LinkedHashSet<>();
        for (Value written : ids.isText() ? List.of(ids) : ids.asList()) {
            Value tight = Value.text(
                    written.place(), ids.key(), DASH.matcher(written.asText()).replaceAll("-"));
            tight.asList().forEach(range -> addRange(range, chip, cores));
        }
        if (cores.isEmpty()) {
            throw ids.error("names no core");
        }
        return new IntArrayList(cores);
    }

    /** The shortest spelling of the cores in their order. */
    public static String spell(IntList cores) {
        StringJoiner ranges = new StringJoiner(",");
        for (int first = 0, last = 0; first < cores.size(); first = ++last) {
            while (last + 1 < cores.size() && cores.getInt(last + 1) == cores.getInt(last) + 1) {
                last++;
            }
            ranges.add(cores.getInt(first) + (last > first ? "-" + cores.getInt(last) : ""));
        }
        return ranges.toString();
    }

    private static void addRange(Value range, Chip chip, Set<Integer> cores) {
        Matcher ends = RANGE.matcher(range.asText());
        if (!ends.matches()) {
            throw range.error("expected cores such as 0-7 or 0,2,4, not " + Names.quote(range.asText()));
        }
        int first = Integer.parseInt(ends.group(1));
        int last = ends.group(2) == null ? first : Integer.parseInt(ends.group(2));
        if (last < first) {
            throw range.error("the range " + range.asText() + " runs backwards");
        }
        if (last >= chip.cores()) {
            throw range.error(chip.name() + " has no core " + last + "; its cores are 0-" + (chip.cores() - 1));
        }
        for (int core = first; core <= last; core++) {
            if (!cores.add(core)) {
                throw range.error("core " + core + " is named twice");
            }
        }
    }
}
