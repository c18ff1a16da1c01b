package aicsim.serve.request;

import static aicsim.serve.request.RequestKeys.NANOS_PER_UNIT;
import static aicsim.serve.request.RequestKeys.RATE;
import static aicsim.serve.request.RequestKeys.UNIT;
import static java.util.Objects.requireNonNull;

import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Warnings;
import aicsim.serve.request.RecordedRequests.Entry;
import aicsim.serve.request.TraceRows.Usable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes requests of a trace's rows. It settles what they do not state, and says what it has inferred. */
final class TraceReader {
    private static final int LARGEST_BLOCK = 1 << 16;

    record Outcome(RecordedRequests requests, int skippedRows, Warnings warnings) {}

    private final Fields keys;
    private final Place file;
    private final TraceRows rows;
    private final TraceColumns columns;
    private Warnings warnings;

    private TraceReader(Fields keys, Path file, int most) {
        this.keys = keys;
        this.file = Place.of(file.toString());
        this.rows = new TraceRows(file, most);
        this.columns = rows.columns();
        this.warnings = rows.skipped.warnings();
    }

    static Outcome read(Fields keys, Path file, int most) {
        return new TraceReader(keys, file, most).read();
    }

    private Outcome read() {
        int tokensPerId = tokensPerId();
        long nanosPerUnit = nanosPerUnit(tokensPerId);
        List<Entry> entries = new ArrayList<>(rows.usable.size());
        for (Usable row : rows.usable) {
            boolean hasIds = tokensPerId > 0 && row.idCount() > 0;
            entries.add(new Entry(
                    Math.round(row.time() * (double) nanosPerUnit),
                    row.inputTokens(),
                    row.outputTokens(),
                    hasIds ? row.ids() : "",
                    hasIds ? tokensPerId : 0));
        }
        RecordedRequests requests =
                RecordedRequests.sorted(entries, columns.time().isPresent());
        double span = (double) requests.entries().get(entries.size() - 1).nanos()
                - (double) requests.entries().get(0).nanos();
        if (span > RecordedRequests.MAX_NANOS) {
            throw file.error("its times span more than the limit of 10 years; check them, and their unit");
        }
        if (!requests.entries().equals(entries)) {
            remark("order", "the rows are not in order of time, and were sorted");
        }
        if (!requests.hasTimes() && keys.get(RATE).filter(Double::isFinite).isPresent()) {
            remark(
                    "times",
                    "no column is named as times are, such as timestamp or arrival_ms, so arrivals are Poisson");
        }
        return new Outcome(requests, rows.skipped.count(), warnings);
    }

    /** The format's own block, unless another power of two explains the number of ids in more rows; 0 for none. */
    private int tokensPerId() {
        List<Usable> withIds =
                rows.usable.stream().filter(row -> row.idCount() > 0).toList();
        if (withIds.isEmpty()) {
            return 0;
        }
        int usual = TraceFormat.isBailian(columns.header()) ? TraceFormat.BAILIAN_BLOCK : TraceFormat.MOONCAKE_BLOCK;
        int best = usual;
        long explained = explained(withIds, usual);
        for (int block = 1; block <= LARGEST_BLOCK && explained < withIds.size(); block *= 2) {
            long byThis = explained(withIds, block);
            if (byThis > explained) {
                best = block;
                explained = byThis;
            }
        }
        String ids = columns.ids().orElseThrow();
        if (2 * explained < withIds.size()) {
            remark("ids", ids + " is not used, since no size of block gives each input that many ids");
            return 0;
        }
        if (best != usual) {
            remark("ids", "each of " + ids + " is taken as " + best + " tokens, which fits the inputs' lengths");
        }
        return best;
    }

    /** A partial last block may have an id or not. */
    private static long explained(List<Usable> withIds, int block) {
        return withIds.stream()
                .filter(row -> Math.abs((long) row.idCount() * block - row.inputTokens()) < block)
                .count();
    }

    private long nanosPerUnit(int tokensPerId) {
        Optional<Long> given = keys.get(UNIT);
        if (columns.time().isEmpty() || rows.clock.hasDates()) {
            keys.setAside(UNIT, columns.time().isEmpty() ? "on a trace without times" : "on dates");
            return nanosPer("s");
        }
        String column = Names.quote(columns.time().orElseThrow());
        Optional<Long> named = columns.unitInName().map(TraceReader::nanosPer);
        if (given.isPresent() && named.isPresent() && !given.equals(named)) {
            throw keys.error(UNIT, "contradicts the name of the column, " + column);
        }
        return given.or(() -> named).orElseGet(() -> nanosPerUnitOfFormat(column, tokensPerId));
    }

    private long nanosPerUnitOfFormat(String column, int tokensPerId) {
        TraceFormat format = TraceFormat.of(columns.header(), tokensPerId, rows.clock.hasFractions())
                .orElseThrow(() -> keys.error(
                        UNIT, "is required (ns, us, ms or s), since " + column + " in " + file + " names none"));
        remark(
                "unit",
                column + " is read in " + format.unit + ", as in " + format.title
                        + "'s traces; unit can say otherwise");
        return nanosPer(format.unit);
    }

    private static long nanosPer(String unit) {
        return requireNonNull(NANOS_PER_UNIT.get(unit));
    }

    private void remark(String subject, String text) {
        warnings = warnings.and(Warnings.remark(file, subject, text));
    }
}
