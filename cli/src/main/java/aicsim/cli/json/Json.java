package aicsim.cli.json;

import aicsim.input.Formats;
import aicsim.input.Names;
import aicsim.result.Decimals;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;

/**
 * Writes trees of maps, lists, streams, numbers, booleans, enums and strings; the same bytes on every JDK and system. A
 * stream becomes an array whose items need never be in memory together.
 */
public final class Json {
    /** If making an item fails, the text stays unfinished, so that no reader takes it for the whole. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .build();

    private Json() {}

    /** An object whose fields keep the order in which they were put. */
    public static Map<String, Object> object() {
        return new LinkedHashMap<>();
    }

    /** The start of every JSON document: the versions of the format and of the product. */
    public static Map<String, Object> document() {
        Map<String, Object> document = object();
        document.put("version", Formats.VERSION);
        document.put("aicsim_version", Build.version());
        return document;
    }

    public static String text(Object tree) {
        StringWriter text = new StringWriter();
        print(tree, new PrintWriter(text));
        return text.toString();
    }

    /** Prints a tree as it is walked, and flushes. */
    public static void print(Object tree, PrintWriter text) {
        try {
            write(text, tree);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes a tree as it is walked, indented and with a final line end. */
    public static void write(Writer text, Object tree) throws IOException {
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        try (JsonGenerator out = FACTORY.createGenerator(text)) {
            out.setPrettyPrinter(
                    new DefaultPrettyPrinter(separators).withObjectIndenter(new DefaultIndenter("  ", "\n")));
            write(out, tree);
            out.writeRaw('\n');
        }
    }

    public static void write(JsonGenerator out, Object node) throws IOException {
        if (node instanceof Map<?, ?> object) {
            out.writeStartObject();
            for (Map.Entry<?, ?> field : object.entrySet()) {
                out.writeFieldName(name(field.getKey()));
                write(out, field.getValue());
            }
            out.writeEndObject();
        } else if (node instanceof Collection<?> array) {
            writeArray(out, array.stream());
        } else if (node instanceof Stream<?> array) {
            writeArray(out, array);
        } else if (node instanceof Double number) {
            out.writeNumber(Decimals.plain(number));
        } else if (node instanceof Number number) {
            out.writeNumber(number.toString());
        } else if (node instanceof Boolean truth) {
            out.writeBoolean(truth);
        } else {
            out.writeString(name(node));
        }
    }

    /** The stream pushes its items, since its iterator would hold all those of a {@code flatMap} at once. */
    private static void writeArray(JsonGenerator out, Stream<?> items) throws IOException {
        out.writeStartArray();
        try {
            items.forEachOrdered(Failable.asConsumer(item -> write(out, item)));
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        out.writeEndArray();
    }

    private static String name(Object node) {
        return node instanceof Enum<?> constant ? Names.of(constant) : node.toString();
    }
}
