package aicsim.serve.request;

import aicsim.input.Fields;
import aicsim.input.InputException;
import aicsim.input.JsonLines;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.kernel.Kernel;
import aicsim.serve.request.SkippedRows.Cause;
import aicsim.table.Header;
import aicsim.table.Row;
import aicsim.table.TableReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows of a trace's file as they are written, before the unit of time and the size of a block are known. */
final class TraceRows {
    private static final int MAX_ID_CHARS = 100_000_000;

    /** Its time is as {@link TraceClock#sinceFirst} gives it. */
    record Usable(double time, int inputTokens, int outputTokens, String ids, int idCount) {}

    /** A row's value in a column, unless it is blank. */
    private interface Cells {
        Optional<Value> get(String column);
    }

    final List<Usable> usable = new ArrayList<>();
    final SkippedRows skipped = new SkippedRows();
    final TraceClock clock = new TraceClock();

    private final Path file;
    private final int most;
    private @Nullable TraceColumns columns;
    private long idChars;

    /** Reads until it has {@code most} usable rows. It refuses a file that has none. */
    TraceRows(Path file, int most) {
        this.file = file;
        this.most = most;
        if (JsonLines.isFormatOf(file)) {
            readJsonLines();
        } else {
            readTable();
        }
        skipped.refuseIfMost(usable.size());
        if (usable.isEmpty()) {
            throw new InputException(file + ": has no requests");
        }
    }

    TraceColumns columns() {
        return Objects.requireNonNull(columns);
    }

    private void readTable() {
        try (TableReader table = TableReader.open(file, TraceColumns.EXPECTED, TraceColumns::areIn)) {
            columns = TraceColumns.of(table.header());
            while (usable.size() < most && table.hasNext()) {
                Row row = table.next();
                checkLimits(row.place());
                if (isData(row)) {
                    add(row.place(), row::wholeNumber, row::number, row::get);
                }
            }
        }
    }

    private boolean isData(Row row) {
        int width = row.header().names().size();
        if (row.cells().size() > width) {
            skipped.add(Cause.FORM, row.place(), row.cells().size() + " cells where the header has " + width);
            return false;
        }
        try {
            row.refuseIfSummary();
            return true;
        } catch (InputException summary) {
            skipped.add(Cause.FORM, row.place(), "it looks like a summary of the others");
            return false;
        }
    }

    private void readJsonLines() {
        try (JsonLines lines = JsonLines.open(file)) {
            while (usable.size() < most) {
                JsonLines.Line line = lines.next().orElse(null);
                if (line == null) {
                    return;
                }
                checkLimits(line.place());
                parse(line).ifPresent(object -> add(line.place(), object));
            }
        }
    }

    private Optional<Fields> parse(JsonLines.Line line) {
        try {
            return Optional.of(line.parse());
        } catch (InputException broken) {
            skipped.add(Cause.FORM, line.place(), "expected one JSON object on each line; " + broken.getMessage());
            return Optional.empty();
        }
    }

    /** The first object that has the lengths stands for a header, until another has a time or ids that it lacks. */
    private void add(Place place, Fields object) {
        if (columns == null || !columns.header().names().containsAll(object.keys())) {
            Header header = new Header(place, List.copyOf(object.keys()), ',');
            if (TraceColumns.areIn(header)) {
                adopt(TraceColumns.of(header));
            }
        }
        if (columns == null) {
            skipped.add(Cause.FORM, place, "expected the keys " + TraceColumns.EXPECTED);
        } else {
            add(place, object::get, object::get, object::get);
        }
    }

    private void adopt(TraceColumns later) {
        TraceColumns earlier = Objects.requireNonNullElse(columns, later);
        if (earlier.time().isEmpty() && later.time().isPresent()) {
            String missing = later.time().get() + " is missing";
            usable.forEach(row -> skipped.add(Cause.TIME, earlier.header().place(), missing));
            usable.clear();
            columns = later;
        } else {
            Optional<String> ids = earlier.ids().or(later::ids);
            columns = new TraceColumns(earlier.header(), earlier.time(), earlier.input(), earlier.output(), ids);
        }
    }

    private void add(Place place, Cells counts, Cells measures, Cells texts) {
        TraceColumns names = columns();
        // An ambiguous 1.313 stops the reading here. To skip its like would leave only the short requests.
        Optional<Value> inputCell = counts.get(names.input());
        Optional<Value> outputCell = counts.get(names.output());
        Optional<Value> timeCell = names.time().flatMap(measures::get);
        Cause atFault = Cause.LENGTH;
        try {
            int input = require(place, inputCell, names.input()).asInt(0, Kernel.MAX_SIZE);
            int output = require(place, outputCell, names.output()).asInt(0, Kernel.MAX_SIZE);
            if (input == 0 || output == 0) {
                skipped.add(Cause.NO_TOKENS, place, (input == 0 ? names.input() : names.output()) + " is 0");
                return;
            }
            atFault = Cause.IDS;
            long[] ids = names.ids()
                    .flatMap(texts::get)
                    .map(list -> ids(list, input))
                    .orElse(PrefixIds.NONE);
            atFault = Cause.TIME;
            double time = names.time()
                    .map(name -> clock.sinceFirst(require(place, timeCell, name)))
                    .orElse(0.0);
            String spelt = PrefixIds.spell(ids);
            idChars += spelt.length();
            usable.add(new Usable(time, input, output, spelt, ids.length));
        } catch (InputException unusable) {
            skipped.add(atFault, place, String.valueOf(unusable.getMessage()));
        }
    }

    private static Value require(Place place, Optional<Value> cell, String column) {
        return cell.orElseThrow(() -> place.error(column + " is missing"));
    }

    /** A table's cell may keep the brackets of the list that it was. */
    private static long[] ids(Value list, int inputTokens) {
        Value bare = list.isText()
                ? Value.text(list.place(), list.key(), list.asText().replaceAll("[\\[\\]]", ""))
                : list;
        long[] ids = bare.asList().stream().mapToLong(TraceRows::id).toArray();
        if (ids.length > inputTokens) {
            throw list.error(ids.length + " ids for " + inputTokens + " tokens");
        }
        return ids;
    }

    /** A hash may fill all 64 bits, with a sign or without. */
    private static long id(Value id) {
        String text = id.asText();
        try {
            return text.startsWith("-") ? Long.parseLong(text) : Long.parseUnsignedLong(text);
        } catch (NumberFormatException notPlain) {
            return id.asLong(Long.MIN_VALUE, Long.MAX_VALUE);
        }
    }

    private void checkLimits(Place place) {
        if (usable.size() + skipped.count() == RequestKeys.MAX_COUNT) {
            throw place.error("more than the limit of " + RequestKeys.MAX_COUNT + " rows; take fewer with count");
        }
        if (idChars > MAX_ID_CHARS) {
            throw place.error(
                    "more than the limit of " + MAX_ID_CHARS + " characters of prefix ids; take fewer rows with count");
        }
    }
}
