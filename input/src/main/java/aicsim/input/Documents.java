package aicsim.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads a YAML or JSON file whole, within the limits on size, nesting and number of values. */
public final class Documents {
    static final int MAX_BYTES = 16 << 20;
    static final int MAX_DEPTH = 32;
    static final int MAX_VALUES = 500_000;

    /** Results are JSON, and the result of any scenario within the limits above has to open again. */
    static final int JSON_LIMIT_FACTOR = 32;

    private Documents() {}

    /** A file whose name ends in {@code .json} is JSON, and any other is YAML. */
    public static Value read(Path file) {
        return Names.lower(file.toString()).endsWith(".json")
                ? JsonDocument.parse(file.toString(), text(file, JSON_LIMIT_FACTOR * MAX_BYTES))
                : yaml(file.toString(), text(file));
    }

    /** A text file that ships beside this class. */
    public static String resource(Class<?> neighbour, String name) {
        try (InputStream in = requireNonNull(open(neighbour, name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The class would search all the modules of the JDK first, so its own is asked before it. */
    private static @Nullable InputStream open(Class<?> neighbour, String name) throws IOException {
        String path = neighbour.getPackageName().replace('.', '/') + "/" + name;
        InputStream own = neighbour.getModule().getResourceAsStream(path);
        return own != null ? own : neighbour.getResourceAsStream(name);
    }

    /** Parses YAML; {@code source} is what errors call it. */
    public static Value yaml(String source, String text) {
        return YamlDocument.parse(source, text);
    }

    /** Text that starts with a bracket or a brace, as the YAML list or mapping that it spells. */
    public static Value structured(Value written) {
        String text = written.asText();
        if (!text.startsWith("[") && !text.startsWith("{")) {
            return written;
        }
        Object plain = yaml(written.place() + ": " + written.key(), text).toPlain();
        return Value.ofPlain(written.place(), written.key(), plain);
    }

    /** A small file's text, in UTF-8 or as its byte order mark says. */
    public static String text(Path file) {
        return text(file, MAX_BYTES);
    }

    private static String text(Path file, int maxBytes) {
        FileLedger.keep(file);
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(Files.size(file) > maxBytes ? 0 : maxBytes + 1);
            if (Math.max(bytes.length, Files.size(file)) > maxBytes) {
                throw new InputException(file + ": larger than the limit of " + Quantity.CAPACITY.format(maxBytes));
            }
            StringWriter text = new StringWriter(bytes.length);
            new UnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
            return text.toString();
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }

    /** The folder from which a file's own relative paths start. */
    public static Path folderOf(Path file) {
        return file.resolveSibling("");
    }

    /** The same for a value; the working directory if it was not written in a file. */
    public static Path folderOf(Place written) {
        return written.line() > 0 ? folderOf(Path.of(written.source())) : Path.of("");
    }

    /** A path that a user wrote, with either kind of slash. */
    public static Path resolve(Path folder, Value path) {
        try {
            return folder.resolve(path.asText().replace('\\', '/'));
        } catch (InvalidPathException e) {
            throw path.error(Names.quote(path.asText()) + " cannot be the name of a file");
        }
    }

    static void checkLimits(Place place, int depth, int values, int maxValues) {
        if (depth > MAX_DEPTH) {
            throw place.error("nested deeper than the limit of " + MAX_DEPTH + " levels");
        }
        if (values > maxValues) {
            throw place.error("more than the limit of " + maxValues + " values");
        }
    }

    static void putOnce(Map<String, Value> entries, Value value) {
        Value earlier = entries.putIfAbsent(value.key(), value);
        if (earlier != null) {
            throw value.error(
                    "duplicate key; it is also on line " + earlier.place().line());
        }
    }
}
