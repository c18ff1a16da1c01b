package aicsim.input;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** JSON as {@link Value}s. It takes the comments and trailing commas of edited files, and Python's {@code Infinity}. */
final class JsonDocument {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    /** Values take six times the memory of their text. So a list's later objects stay text, and are parsed on demand. */
    private static final int ITEMS_KEPT_PARSED = 256;

    private final Place start;
    private final String text;
    private final JsonParser parser;
    private int values;

    private JsonDocument(Place start, String text, JsonParser parser) {
        this.start = start;
        this.text = text;
        this.parser = parser;
    }

    static Value parse(String source, String text) {
        return parse(new Place(source, 1), "", text);
    }

    static Value parse(Place start, String key, String text) {
        String source = start.source();
        try (JsonParser parser = FACTORY.createParser(text)) {
            if (parser.nextToken() == null) {
                throw Place.of(source).error("the file is empty");
            }
            JsonDocument document = new JsonDocument(start, text, parser);
            Value root = document.convert(key, 0);
            if (parser.nextToken() != null) {
                throw document.place().error("broken JSON: more follows the end of the document");
            }
            return root;
        } catch (JsonProcessingException e) {
            long line = e.getLocation() == null
                    ? 0
                    : start.line() - 1 + e.getLocation().getLineNr();
            String problem = e.getOriginalMessage().replaceAll("(?s) \\([^(]*\\[Source: .*", "");
            throw new Place(source, line).error("broken JSON: " + problem);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Value convert(String key, int depth) throws IOException {
        Place place = place();
        Documents.checkLimits(place, depth, ++values, Documents.JSON_LIMIT_FACTOR * Documents.MAX_VALUES);
        if (parser.hasToken(JsonToken.START_ARRAY)) {
            List<Supplier<Value>> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(item(key, depth + 1, items.size() >= ITEMS_KEPT_PARSED));
            }
            return Value.listOnDemand(place, key, items);
        }
        if (parser.hasToken(JsonToken.START_OBJECT)) {
            Map<String, Value> entries = new LinkedHashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                Documents.putOnce(entries, convert(name, depth + 1));
            }
            return Value.mapping(place, key, entries);
        }
        return Value.text(place, key, parser.hasToken(JsonToken.VALUE_NULL) ? "" : parser.getText());
    }

    /** Either way the item is parsed now, so that a broken file is refused when it is opened. */
    private Supplier<Value> item(String key, int depth, boolean mayStayText) throws IOException {
        int from = offset();
        Value item = convert(key, depth);
        if (!mayStayText || !item.isMapping()) {
            return () -> item;
        }
        Place place = item.place();
        String object = text.substring(from, offset() + 1);
        return () -> parse(place, key, object);
    }

    private int offset() {
        return (int) parser.currentTokenLocation().getCharOffset();
    }

    private Place place() {
        return new Place(
                start.source(), start.line() - 1 + parser.currentTokenLocation().getLineNr());
    }
}
