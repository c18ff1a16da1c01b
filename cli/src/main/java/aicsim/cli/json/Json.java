package aicsim.cli.json;

import aicsim.input.Documents;
import aicsim.input.Formats;
import aicsim.input.Names;
import aicsim.result.Decimals;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes trees of maps, lists, numbers, booleans, enums and strings; the same bytes on every JDK and system. */
public final class Json {
    private static final JsonFactory FACTORY = new JsonFactory();

    private Json() {}

    /** An object whose fields keep the order in which they were put. */
    public static Map<String, Object> object() {
        return new LinkedHashMap<>();
    }

    /** The start of every JSON document: the versions of the format and of the product. */
    public static Map<String, Object> document() {
        Map<String, Object> document = object();
        document.put("version", Formats.VERSION);
        document.put("aicsim_version", productVersion());
        return document;
    }

    public static String productVersion() {
        return Documents.resource(Json.class, "version.txt").strip();
    }

    public static String text(Object tree) {
        StringWriter text = new StringWriter();
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        try (JsonGenerator out = FACTORY.createGenerator(text)) {
            out.setPrettyPrinter(
                    new DefaultPrettyPrinter(separators).withObjectIndenter(new DefaultIndenter("  ", "\n")));
            write(out, tree);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text + "\n";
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
            out.writeStartArray();
            for (Object item : array) {
                write(out, item);
            }
            out.writeEndArray();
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

    private static String name(Object node) {
        return node instanceof Enum<?> constant ? Names.of(constant) : node.toString();
    }
}
