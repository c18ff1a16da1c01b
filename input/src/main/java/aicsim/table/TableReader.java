package aicsim.table;

import aicsim.input.Documents;
import aicsim.input.InputException;
import aicsim.input.Place;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a CSV file, read once and in constant memory. The header is the first line that the caller recognises,
 * and its separator is the table's. Lines above it, blank rows, comments and repeats of the header are not rows.
 */
public final class TableReader implements Iterator<Row>, AutoCloseable {
    private static final int MAX_HEADER_LINE = 100;
    private static final int MAX_HEAD_CHARS = 1 << 18;
    private static final Pattern LINE_END = Pattern.compile("\r*+\n|\r|\\z");

    /** A table that was copied from a page may bring its code fence along. */
    private static final Pattern COMMENT = Pattern.compile("#|```");

    private final Path file;
    private final Reader text;
    private final Header header;
    private final Records records;
    private @Nullable Row ahead;

    private TableReader(Path file, Reader text, Header header, Records records) {
        this.file = file;
        this.text = text;
        this.header = header;
        this.records = records;
    }

    /**
     * Opens a table.
     *
     * @param expected ends the message if no header is found, as in "columns m, n and k"
     */
    public static TableReader open(Path file, String expected, Predicate<Header> isHeader) {
        try {
            PushbackReader text = new PushbackReader(Documents.decode(Files.newInputStream(file)), MAX_HEAD_CHARS);
            try {
                return seek(file, text, expected, isHeader);
            } catch (IOException | InputException e) {
                text.close();
                throw e;
            }
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }

    private static TableReader seek(Path file, PushbackReader text, String expected, Predicate<Header> isHeader)
            throws IOException {
        String head = head(text);
        Matcher end = LINE_END.matcher(head);
        int start = 0;
        int startLine = 1;
        for (int line = 1; line <= MAX_HEADER_LINE && end.find(); line++) {
            String candidate = head.substring(start, end.start());
            if (Records.hasOpenQuote(candidate)) {
                continue;
            }
            Header header = Records.header(new Place(file.toString(), startLine), candidate.replaceAll("\r\n?", "\n"));
            if (isHeader.test(header)) {
                text.unread(head.substring(start).toCharArray());
                Records records =
                        new Records(file, text, header.separator(), end.group().equals("\r"), startLine);
                records.next();
                return new TableReader(file, text, header, records);
            }
            start = end.end();
            startLine = line + 1;
        }
        throw new InputException(file + ": "
                + (head.isBlank() ? "the file is empty" : "no table starts in the first " + MAX_HEADER_LINE + " lines")
                + "; expected a header with " + expected);
    }

    private static String head(Reader text) throws IOException {
        CharBuffer head = CharBuffer.allocate(MAX_HEAD_CHARS);
        int read = 0;
        while (head.hasRemaining() && read >= 0) {
            read = text.read(head);
        }
        return head.flip().toString();
    }

    public Header header() {
        return header;
    }

    @Override
    public boolean hasNext() {
        int columns = header.names().size();
        while (ahead == null) {
            List<String> cells = records.next();
            if (cells == null) {
                return false;
            }
            while (!cells.isEmpty() && cells.get(cells.size() - 1).isBlank()) {
                cells.remove(cells.size() - 1);
            }
            if (isRow(cells)) {
                cells.addAll(Collections.nCopies(Math.max(0, columns - cells.size()), ""));
                ahead = new Row(header, records.place(), Collections.unmodifiableList(cells));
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
            text.close();
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }
}
