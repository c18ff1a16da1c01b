package aicsim.scenario;

import static aicsim.scenario.ArrivalKeys.COLUMN;
import static aicsim.scenario.ArrivalKeys.FILE;
import static aicsim.scenario.ArrivalKeys.PROCESS;
import static aicsim.scenario.ArrivalKeys.TIMES_US;
import static aicsim.scenario.ArrivalKeys.UNIT;

import aicsim.core.Picos;
import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.input.Value;
import aicsim.table.TableReader;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the times of {@code process: replay}, from a CSV file or from a list. */
final class ArrivalTimes {
    private static final int MAX_TIMES = 1_000_000;

    /** A column such as {@code time_us} or {@code Arrival (ms)}. */
    private static final Pattern UNIT_IN_NAME = Pattern.compile(".*[_ (\\[](ns|us|ms|s)[)\\]]?");

    private static final Pattern TIME_COLUMN =
            Pattern.compile("(arrivals?([_ ]time)?|times?|timestamp)([_ (\\[]+(ns|us|ms|s)[)\\]]?)?");

    private final LongList picos = new LongArrayList();

    private ArrivalTimes() {}

    static LongList read(Fields keys) {
        ArrivalTimes times = new ArrivalTimes();
        if (keys.has(TIMES_US)) {
            keys.allowOnly(PROCESS, TIMES_US);
            keys.read(TIMES_US).asList().forEach(time -> times.add(time, (double) Picos.PER_MICRO));
        } else {
            times.readFile(keys.allowOnly(PROCESS, FILE, COLUMN, UNIT, TIMES_US));
        }
        if (times.picos.isEmpty()) {
            throw keys.error(keys.has(FILE) ? FILE : TIMES_US, "has no arrival times");
        }
        return times.picos;
    }

    private void readFile(Fields keys) {
        Value name = keys.read(FILE);
        Path file = Documents.resolve(Documents.folderOf(name.place()), name);
        Predicate<String> isTime = keys.get(COLUMN)
                .<Predicate<String>>map(given -> given::equalsIgnoreCase)
                .orElse(column -> TIME_COLUMN.matcher(Names.lower(column)).matches());
        String expected = keys.get(COLUMN)
                .map(given -> "a column " + Names.quote(given))
                .orElse("a column such as time_us, or 'column' to name another");
        try (TableReader table = TableReader.open(
                file, expected, header -> header.names().stream().anyMatch(isTime))) {
            List<String> columns =
                    table.header().names().stream().filter(isTime).toList();
            if (columns.size() > 1) {
                throw keys.error(COLUMN, "is required, since " + file + " has " + String.join(" and ", columns));
            }
            String column = columns.get(0);
            double unit = unit(keys, column);
            table.forEachRemaining(row -> {
                row.refuseIfSummary();
                add(row.number(column).orElseGet(() -> row.require(column)), unit);
            });
        }
    }

    private static double unit(Fields keys, String column) {
        Matcher named = UNIT_IN_NAME.matcher(Names.lower(column));
        Optional<Double> ofColumn =
                Optional.ofNullable(named.matches() ? ArrivalKeys.PICOS_PER_UNIT.get(named.group(1)) : null);
        Optional<Double> given = keys.get(UNIT);
        if (given.isPresent() && ofColumn.isPresent() && !given.equals(ofColumn)) {
            throw keys.error(UNIT, "contradicts the name of the column, " + Names.quote(column));
        }
        return given.or(() -> ofColumn)
                .orElseThrow(() -> keys.error(
                        UNIT,
                        "is required (ns, us, ms or s), since the column " + Names.quote(column) + " names none"));
    }

    private void add(Value time, double picosPerUnit) {
        long at = Math.round(time.as(Quantity.NUMBER, 0, 1e30) * picosPerUnit);
        if (at >= Picos.HORIZON) {
            throw time.error(time.asText() + " is more than 10 days; count times from the start of the log");
        }
        if (!picos.isEmpty() && at < picos.getLong(picos.size() - 1)) {
            throw time.error(time.asText() + " is earlier than the time before it; sort the arrivals");
        }
        if (picos.size() == MAX_TIMES) {
            throw time.error("more than the limit of " + MAX_TIMES + " arrival times");
        }
        picos.add(at);
    }
}
