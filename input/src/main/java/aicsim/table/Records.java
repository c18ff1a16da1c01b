package aicsim.table;

import aicsim.input.InputException;
import aicsim.input.Place;
import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Univocity's records, with the line on which each starts, and its failures as errors that a user can act on. */
final class Records {
    static final int MAX_COLUMNS = 16_384;
    static final int MAX_CELL_CHARS = 1 << 16;

    private final Path file;
    private final CsvParser parser;
    private long line;
    private long nextLine;

    Records(Path file, Reader text, char separator, boolean endsLinesWithCr, long firstLine) {
        CsvParserSettings settings = settings();
        settings.getFormat().setDelimiter(separator);
        // The CR of a CRLF goes as trailing white space, so the two endings may be mixed.
        settings.getFormat().setLineSeparator(endsLinesWithCr ? "\r" : "\n");
        settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.RAISE_ERROR);
        this.file = file;
        this.parser = new CsvParser(settings);
        this.nextLine = firstLine;
        try {
            parser.beginParsing(text);
        } catch (IllegalStateException | TextParsingException e) {
            throw explain(e);
        }
    }

    /** One line as a header, with the separator that univocity finds in it. */
    static Header header(Place place, String line) {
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
    Place place() {
        return new Place(file.toString(), line);
    }

    /** The next record's cells, in a list of its own; null at the end. */
    @Nullable
    List<String> next() {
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
            for (int at = cell.indexOf('\n'); at >= 0; at = cell.indexOf('\n', at + 1)) {
                nextLine++;
            }
        }
        if (nextLine > line + 1
                && hasOpenQuote(String.valueOf(parser.getContext().currentParsedContent()))) {
            throw place().error("a quote that opens here is never closed");
        }
        return clean(cells);
    }

    static boolean hasOpenQuote(String text) {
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
