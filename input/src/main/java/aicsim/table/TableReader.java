package aicsim.table;

import aicsim.input.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a CSV file or of a workbook's first sheet, in constant memory. The header is the first line that the
 * caller recognises. Lines above it, blank rows, comments and repeats of the header are not rows.
 */
public final class TableReader implements Iterator<Row>, AutoCloseable {
    /** A table that was copied from a page may bring its code fence along. */
    private static final Pattern COMMENT = Pattern.compile("#|```");

    private final TableFile file;
    private final Records records;
    private final Header header;
    private final LocalNumbers numbers;
    private @Nullable Row ahead;

    private TableReader(TableFile file, Records records, Header header) {
        this.file = file;
        this.records = records;
        this.header = header;
        this.numbers = new LocalNumbers(
                header.separator(),
                () -> open(file, "the same columns as before", again -> again.place()
                        .equals(header.place())));
    }

    /**
     * Opens a table.
     *
     * @param expected ends the message if no header is found, as in "columns m, n and k"
     */
    public static TableReader open(Path file, String expected, Predicate<Header> isHeader) {
        return open(TableFile.of(file), expected, isHeader);
    }

    private static TableReader open(TableFile file, String expected, Predicate<Header> isHeader) {
        try {
            Records records = file.records();
            try {
                Header header = records.seek(isHeader).orElseThrow(() -> noHeader(file, records, expected));
                return new TableReader(file, records, header);
            } catch (IOException | InputException e) {
                records.close();
                throw e;
            }
        } catch (IOException e) {
            throw InputException.of(file.name(), e);
        }
    }

    private static InputException noHeader(TableFile file, Records records, String expected) {
        String part = file.isWorkbook() ? "first sheet" : "file";
        String lines = file.isWorkbook() ? " rows of the first sheet" : " lines";
        return new InputException(file.name() + ": "
                + (records.isBlank()
                        ? "the " + part + " is empty"
                        : "no table starts in the first " + Records.MAX_HEADER_LINE + lines)
                + "; expected a header with " + expected);
    }

    public Header header() {
        return header;
    }

    @Override
    public boolean hasNext() {
        int columns = header.names().size();
        while (ahead == null) {
            Records.Line line = records.next();
            if (line == null) {
                return false;
            }
            List<String> cells = line.cells();
            while (!cells.isEmpty() && cells.get(cells.size() - 1).isBlank()) {
                cells.remove(cells.size() - 1);
            }
            if (isRow(cells)) {
                cells.addAll(Collections.nCopies(Math.max(0, columns - cells.size()), ""));
                ahead = new Row(header, line.place(), Collections.unmodifiableList(cells), line.typed(), numbers);
            }
        }
        return true;
    }

    @Override
    public Row next() {
        Row row = hasNext() ? ahead : null;
        if (row == null) {
            throw new NoSuchElementException();
        }
        ahead = null;
        return row;
    }

    /** A row that starts with # is a comment only if that is its one cell, since #1 is also a way to number rows. */
    private boolean isRow(List<String> cells) {
        if (cells.isEmpty()
                || (cells.size() == 1 && COMMENT.matcher(cells.get(0)).lookingAt())) {
            return false;
        }
        // Files that were joined end to end repeat their header, and their byte order mark with it.
        List<String> names = header.names();
        return cells.size() != names.size()
                || !cells.subList(1, cells.size()).equals(names.subList(1, names.size()))
                || !cells.get(0).replace("\uFEFF", "").equals(names.get(0));
    }

    @Override
    public void close() {
        try {
            records.close();
        } catch (IOException e) {
            throw InputException.of(file.name(), e);
        }
    }
}
