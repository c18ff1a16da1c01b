package aicsim.sweep;

import aicsim.input.Documents;
import aicsim.input.InputException;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import aicsim.table.Header;
import aicsim.table.Row;
import aicsim.table.TableReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The rows of a table. A first pass counts them, and finds a broken file before any time is spent on it. */
final class TableCases implements Cases {
    private static final int MAX_CHIPS_REMEMBERED = 4096;

    private final Path file;
    private final ScenarioReader reader;
    private final Header header;
    private final CaseTable table;
    private final ResultColumns results;
    private final List<Integer> kept;
    private final long count;
    private final String contents;
    private boolean anyServes;

    TableCases(Path file, ScenarioReader reader) {
        this.file = file;
        this.reader = reader;
        try (TableReader rows = CaseTable.open(file, reader)) {
            header = rows.header();
            table = new CaseTable(header, Documents.folderOf(file), reader);
            Fingerprint fingerprint = new Fingerprint();
            count = scan(rows, fingerprint);
            contents = fingerprint.finish();
            results = anyServes ? ResultColumns.MIXED : ResultColumns.PLAIN;
            List<String> replaced = results.names().stream().map(Header::fold).toList();
            kept = IntStream.range(0, header.names().size())
                    .filter(column ->
                            !replaced.contains(Header.fold(header.names().get(column))))
                    .boxed()
                    .toList();
        }
        if (count == 0) {
            throw header.place().error("there are no rows under this header");
        }
    }

    private long scan(TableReader rows, Fingerprint fingerprint) {
        fingerprint.add(List.of(header.names(), header.separator()));
        Set<String> chips = new LinkedHashSet<>();
        long rowCount = 0;
        for (; rows.hasNext(); rowCount++) {
            Row row = rows.next();
            fingerprint.add(List.of(row.place().line(), row.cells()));
            if (CaseTable.namesScenario(row)) {
                fingerprint.addIfReadable(() -> {
                    Scenario scenario = table.scenario(row);
                    anyServes |= scenario.serve().isPresent();
                    return scenario.toPlain();
                });
            }
            if (chips.size() > MAX_CHIPS_REMEMBERED) {
                chips.clear();
            }
            if (chips.add(row.text("chip"))) {
                fingerprint.addIfReadable(() -> table.namedChip(row).toPlain());
            }
        }
        return rowCount;
    }

    @Override
    public long count() {
        return count;
    }

    @Override
    public List<String> columns() {
        return kept.stream().map(header.names()::get).toList();
    }

    @Override
    public List<String> keys() {
        return table.keys();
    }

    @Override
    public ResultColumns results() {
        return results;
    }

    @Override
    public List<String> warnings() {
        List<String> replaced = results.names().stream().filter(header::has).toList();
        List<String> folded = replaced.stream().map(Header::fold).toList();
        List<String> warnings = new ArrayList<>(table.warnings(name -> folded.contains(Header.fold(name))));
        if (!replaced.isEmpty() && !table.isSweepResult()) {
            warnings.add(header.place() + ": the results replace " + String.join(", ", replaced)
                    + "; to keep such a column, start its name with x_");
        }
        return warnings;
    }

    @Override
    public void describeTo(Fingerprint fingerprint) {
        fingerprint.add(contents);
    }

    @Override
    public void visit(PrimitiveIterator.OfLong numbers, Consumer<Iterator<Case>> visitor) {
        try (TableReader rows = CaseTable.open(file, reader)) {
            visitor.accept(new Iterator<>() {
                private long passed;

                @Override
                public boolean hasNext() {
                    return numbers.hasNext();
                }

                @Override
                public Case next() {
                    long wanted = numbers.nextLong();
                    while (rows.hasNext()) {
                        Row row = rows.next();
                        if (passed++ == wanted) {
                            return caseOf(row);
                        }
                    }
                    throw new InputException(file + ": the file became shorter while it was being read");
                }
            });
        }
    }

    private Case caseOf(Row row) {
        return new Case(
                row.place().toString(), kept.stream().map(row.cells()::get).toList(), () -> table.scenario(row));
    }
}
