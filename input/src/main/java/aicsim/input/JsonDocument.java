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

/** JSON as {@link Value}s. It takes the comments and trailing commas of edited files, and Python's {@code Infinity}. */
final class JsonDocument {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private final String source;
    private final JsonParser parser;
    private int values;

    private JsonDocument(String source, JsonParser parser) {
        this.source = source;
        this.parser = parser;
    }

    static Value parse(String source, String text) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            if (parser.nextToken() == null) {
                throw Place.of(source).error("the file is empty");
            }
            JsonDocument document = new JsonDocument(source, parser);
            Value root = document.convert("", 0);
            if (parser.nextToken() != null) {
                throw document.place().error("broken JSON: more follows the end of the document");
            }
            return root;
        } catch (JsonProcessingException e) {
            long line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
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
            List<Value> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(convert(key, depth + 1));
            }
            return Value.list(place, key, items);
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

    private Place place() {
        return new Place(source, parser.currentTokenLocation().getLineNr());
    }
}
