package aicsim.input;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** A file with a JSON object on each line, read in constant memory. A broken line does not spoil the next. */
public final class JsonLines implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("(?is).*\\.(jsonl?|ndjson)");
    private static final int MAX_LINE_CHARS = 4 << 20;

    /** A line that is not blank. */
    public record Line(Place place, String text) {
        public Fields parse() {
            return JsonDocument.parse(place, "", text).asFields();
        }
    }

    private final Path file;
    private final Reader reader;
    private final char[] buffer = new char[1 << 16];
    private int at;
    private int filled;
    private long line;

    private JsonLines(Path file, Reader reader) {
        this.file = file;
        this.reader = reader;
    }

    /** Whether the file is named as JSON is, or starts with a brace. A pipe goes by its name, as a look would drain it. */
    public static boolean isFormatOf(Path file) {
        if (NAME.matcher(file.toString()).matches()) {
            return true;
        }
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (Reader start = new UnicodeReader(Files.newInputStream(file))) {
            return start.read() == '{';
        } catch (IOException notUnicode) {
            return false;
        }
    }

    public static JsonLines open(Path file) {
        FileLedger.keep(file);
        try {
            return new JsonLines(file, new UnicodeReader(Files.newInputStream(file)));
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }

    /** Empty at the end of the file. */
    public Optional<Line> next() {
        try {
            while (hasMore()) {
                Place place = new Place(file.toString(), ++line);
                // Files that were joined end to end repeat their byte order mark.
                String text = restOfLine(place).replace("\uFEFF", "");
                if (!text.isBlank()) {
                    return Optional.of(new Line(place, text));
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }

    /** A {@code BufferedReader} would hold a line of any length. */
    private String restOfLine(Place place) throws IOException {
        StringBuilder text = new StringBuilder();
        while (hasMore()) {
            char letter = buffer[at++];
            if (letter == '\r' && hasMore() && buffer[at] == '\n') {
                at++;
            }
            if (letter == '\r' || letter == '\n') {
                break;
            }
            if (text.length() == MAX_LINE_CHARS) {
                throw place.error("longer than the limit of " + MAX_LINE_CHARS
                        + " characters; write one JSON object on each line");
            }
            text.append(letter);
        }
        return text.toString();
    }

    private boolean hasMore() throws IOException {
        if (at == filled) {
            at = 0;
            filled = Math.max(0, reader.read(buffer));
        }
        return at < filled;
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }
}
