package aicsim.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.input.Place;
import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.StringReader;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.ReaderFactory;

/** Univocity's records, with the line on which each starts, and its failures as errors that a user can act on. */
final class CsvRecords implements Records {
    private static final int MAX_HEAD_CHARS = 1 << 18;
    private static final Pattern LINE_END = Pattern.compile("\r*+\n|\r|\\z");

    /** What a decoder puts in the place of bytes that it cannot read. */
    private static final char UNDECODED = '\uFFFD';

    private final Path file;
    private final PushbackReader text;
    private @Nullable CsvParser parser;
    private boolean blank;
    private long line;
    private long nextLine;

    /** Reads {@code bytes}, which errors call {@code file}. */
    CsvRecords(Path file, Path bytes) throws IOException {
        this.file = file;
        this.text = new PushbackReader(ReaderFactory.createBufferedReader(bytes.toFile(), UTF_8), MAX_HEAD_CHARS);
    }

    @Override
    public Optional<Header> seek(Predicate<Header> isHeader) throws IOException {
        String head = head();
        blank = head.isBlank();
        Matcher end = LINE_END.matcher(head);
        int start = 0;
        line = 1;
        for (int last = 1; last <= MAX_HEADER_LINE && end.find(); last++) {
            String candidate = head.substring(start, end.start());
            if (hasOpenQuote(candidate)) {
                continue;
            }
            Header header = header(place(), candidate.replaceAll("\r\n?", "\n"));
            if (isHeader.test(header)) {
                text.unread(head.substring(start).toCharArray());
                begin(header.separator(), end.group().equals("\r"));
                return Optional.of(header);
            }
            start = end.end();
            line = last + 1L;
        }
        if (head.indexOf(UNDECODED) >= 0 || head.indexOf('\0') >= 0) {
            throw new CharacterCodingException();
        }
        return Optional.empty();
    }

    @Override
    public boolean isBlank() {
        return blank;
    }

    private String head() throws IOException {
        CharBuffer head = CharBuffer.allocate(MAX_HEAD_CHARS);
        int read = 0;
        while (head.hasRemaining() && read >= 0) {
            read = text.read(head);
        }
        return head.flip().toString();
    }

    /** Starts parsing at the header, and passes it. */
    private void begin(char separator, boolean endsLinesWithCr) {
        CsvParserSettings settings = settings();
        settings.getFormat().setDelimiter(separator);
        // The CR of a CRLF goes as trailing white space, so the two endings may be mixed.
        settings.getFormat().setLineSeparator(endsLinesWithCr ? "\r" : "\n");
        settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.RAISE_ERROR);
        parser = new CsvParser(settings);
        nextLine = line;
        try {
            parser.beginParsing(text);
        } catch (IllegalStateException | TextParsingException e) {
            throw explain(e);
        }
        next();
    }

    /** One line as a header, with the separator that univocity finds in it. */
    private static Header header(Place place, String line) {
        CsvParserSettings settings = settings();
        settings.setDelimiterDetectionEnabled(true, ',', ';', '\t', '|');
        settings.getFormat().setLineSeparator("\n");
        CsvParser parser = new CsvParser(settings);
        try {
            parser.beginParsing(new StringReader(line + "\n"));
            // Asked now, because univocity guesses again, and worse, when it reaches the end of the input.
            char separator = parser.getDetectedFormat().getDelimiter();
            String[] cells = parser.parseNext();
            return new Header(place, cells == null ? List.of() : clean(cells), separator);
        } catch (TextParsingException e) {
            throw place.error(limits());
        }
    }

    /** Where the last record started. */
    private Place place() {
        return new Place(file.toString(), line);
    }

    @Override
    public @Nullable Line next() {
        CsvParser parser = requireNonNull(this.parser);
        line = nextLine++;
        String[] cells;
        try {
            cells = parser.parseNext();
        } catch (IllegalStateException | TextParsingException e) {
            throw explain(e);
        }
        if (cells == null) {
            return null;
        }
        for (String cell : cells) {
            if (cell.indexOf(UNDECODED) >= 0) {
                throw place().error(Names.quote(cell) + " has a damaged character, or one in another encoding than"
                        + " the rest; type it again, and save the file as UTF-8");
            }
            for (int at = cell.indexOf('\n'); at >= 0; at = cell.indexOf('\n', at + 1)) {
                nextLine++;
            }
        }
        if (nextLine > line + 1
                && hasOpenQuote(String.valueOf(parser.getContext().currentParsedContent()))) {
            throw place().error("a quote that opens here is never closed");
        }
        return new Line(place(), clean(cells), Set.of());
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    private static boolean hasOpenQuote(String text) {
        return text.chars().filter(letter -> letter == '"').count() % 2 == 1;
    }

    private static CsvParserSettings settings() {
        CsvParserSettings settings = new CsvParserSettings();
        settings.setReadInputOnSeparateThread(false);
        settings.setInputBufferSize(MAX_CELL_CHARS);
        settings.setMaxColumns(MAX_COLUMNS + 1);
        settings.setMaxCharsPerColumn(MAX_CELL_CHARS);
        settings.setCommentProcessingEnabled(false);
        settings.setSkipEmptyLines(false);
        settings.setNullValue("");
        settings.setEmptyValue("");
        return settings;
    }

    private static List<String> clean(String[] cells) {
        List<String> cleaned = new ArrayList<>(cells.length);
        for (String cell : cells) {
            cleaned.add(Formulas.restore(cell.replace("\r\n", "\n")));
        }
        return cleaned;
    }

    private InputException explain(RuntimeException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof IOException unreadable) {
                return InputException.of(file, unreadable);
            }
            if (cause instanceof ArrayIndexOutOfBoundsException) {
                return place().error(limits());
            }
        }
        return place().error("a quote is not closed, or one inside a quoted cell is not doubled");
    }

    private static String limits() {
        return "past the limit of " + MAX_COLUMNS + " columns or " + MAX_CELL_CHARS
                + " characters in a cell; is a quote not closed?";
    }
}
