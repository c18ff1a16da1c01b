package aicsim.input;

import aicsim.core.Picos;
import java.math.BigDecimal;
import java.util.AbstractList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Text, a list or a mapping, with the key and the place where it was written. YAML fields, CSV cells and {@code --set}
 * arguments all become values, so each key is read, and each mistake explained, in one way.
 */
public final class Value {
    private static final Pattern ITEM_SEPARATOR = Pattern.compile("[\\h\\v,]+");
    private static final Pattern PLAIN_NUMBER =
            Pattern.compile("0|-?[1-9]\\d{0,17}|-?(0|[1-9]\\d{0,8})\\.\\d{0,8}[1-9]");

    private final Place place;
    private final String key;
    private final String text;
    private final @Nullable List<Value> items;
    private final @Nullable Map<String, Value> entries;

    private final String writtenKey;
    private final @Nullable Reading reading;

    private Value(Value content, String key, @Nullable Reading reading) {
        this.place = content.place;
        this.key = key;
        this.text = content.text;
        this.items = content.items;
        this.entries = content.entries;
        this.writtenKey = content.writtenKey;
        this.reading = reading;
    }

    private Value(
            Place place, String key, String text, @Nullable List<Value> items, @Nullable Map<String, Value> entries) {
        this.place = place;
        this.key = key;
        this.text = text;
        this.items = items;
        this.entries = entries;
        this.writtenKey = key;
        this.reading = null;
    }

    public static Value text(Place place, String key, String text) {
        return new Value(place, key, text.replace('\u00a0', ' ').strip(), null, null);
    }

    /** The text of a command line's option or argument, which errors call by this name. */
    public static Value ofOption(String name, String text) {
        return text(Place.of(name), "", text);
    }

    public static Value list(Place place, String key, List<Value> items) {
        return new Value(place, key, "", List.copyOf(items), null);
    }

    /** A list that makes an item whenever one is asked for. */
    static Value listOnDemand(Place place, String key, List<Supplier<Value>> items) {
        List<Value> view = new AbstractList<>() {
            @Override
            public Value get(int index) {
                return items.get(index).get();
            }

            @Override
            public int size() {
                return items.size();
            }
        };
        return new Value(place, key, "", view, null);
    }

    public static Value mapping(Place place, String key, Map<String, Value> entries) {
        return new Value(place, key, "", null, new LinkedHashMap<>(entries));
    }

    /** Wraps maps, lists, numbers, booleans and strings; the inverse of {@link #toPlain}. */
    public static Value ofPlain(Place place, String key, Object plain) {
        if (plain instanceof Map<?, ?> map) {
            Map<String, Value> entries = new LinkedHashMap<>();
            map.forEach((name, value) -> entries.put(name.toString(), ofPlain(place, name.toString(), value)));
            return mapping(place, key, entries);
        }
        if (plain instanceof List<?> list) {
            return list(
                    place,
                    key,
                    list.stream().map(item -> ofPlain(place, key, item)).toList());
        }
        return text(place, key, plain.toString());
    }

    public Place place() {
        return place;
    }

    public String key() {
        return key;
    }

    /** The key as the user spelt it, such as {@code decode.bypass}, whatever key the value has been put under since. */
    public String writtenKey() {
        return writtenKey;
    }

    /** This value under another key, as when {@code NAME.KEY} stands in for a key. */
    public Value under(String other) {
        return new Value(this, other, reading);
    }

    Value trackedBy(Reading tracker) {
        return isText() ? this : new Value(this, key, tracker);
    }

    public boolean isList() {
        return items != null;
    }

    public boolean isMapping() {
        return entries != null;
    }

    public boolean isText() {
        return items == null && entries == null;
    }

    /** Nothing was written, which means the default. */
    public boolean isBlank() {
        return isText() && text.isEmpty();
    }

    public InputException error(String cause) {
        return place.error(key.isEmpty() ? cause : key + ": " + cause);
    }

    public String asText() {
        if (!isText()) {
            throw error("expected one value, not a " + (isList() ? "list" : "mapping"));
        }
        return text;
    }

    /** A list, or text whose items are separated by spaces or commas, as in a CSV cell. */
    public List<Value> asList() {
        if (items != null) {
            Reading tracker = reading;
            return tracker == null
                    ? items
                    : items.stream().map(item -> item.trackedBy(tracker)).toList();
        }
        if (entries != null) {
            throw error("expected a list; start each item with '- '");
        }
        return ITEM_SEPARATOR
                .splitAsStream(text)
                .map(item -> text(place, key, item))
                .toList();
    }

    public Fields asFields() {
        if (entries == null) {
            throw error("expected keys with values, not " + (isList() ? "a list" : Names.quote(text))
                    + TypingSlips.remedy(text).map("; "::concat).orElse(""));
        }
        Fields fields = new Fields(place, key, entries);
        return reading == null ? fields : reading.track(fields);
    }

    public int asInt(int min, int max) {
        return (int) asLong(min, max);
    }

    /** A whole number, however it is written: {@code 4096}, {@code 4096.0}, {@code 4_096} or {@code 4.096e3}. */
    public long asLong(long min, long max) {
        BigDecimal number = Quantity.NUMBER
                .parse(asText())
                .filter(parsed -> parsed.stripTrailingZeros().scale() <= 0)
                .orElseThrow(() -> error("expected a whole number, not " + Names.quote(text)));
        if (number.compareTo(BigDecimal.valueOf(min)) < 0) {
            throw error("must be at least " + min + ", not " + text);
        }
        if (number.compareTo(BigDecimal.valueOf(max)) > 0) {
            throw error("must be at most " + max + ", not " + text);
        }
        return number.longValue();
    }

    /** A measure in its base unit. */
    public double as(Quantity quantity, double min, double max) {
        double value = quantity.parse(asText())
                .orElseThrow(() -> error("expected " + quantity.example() + ", not " + Names.quote(text)))
                .doubleValue();
        if (value < min || value > max) {
            throw error("must be from " + quantity.format(min) + " to " + quantity.format(max) + ", not " + text);
        }
        return value;
    }

    /** A duration, in picoseconds. */
    public long asPicos() {
        return Math.round(as(Quantity.DURATION, 0, (double) Picos.HORIZON));
    }

    public boolean asBoolean() {
        return switch (Names.lower(asText())) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw error("expected true or false, not " + Names.quote(text));
        };
    }

    public <E extends Enum<E>> E asChoice(Class<E> choices) {
        return asChoice(Names.byName(choices));
    }

    /** One of the named choices, whatever its case. The names must be in lower case. */
    public <T> T asChoice(Map<String, T> choices) {
        T choice = choices.get(Names.lower(asText()));
        if (choice == null) {
            throw error("unknown value " + Names.quote(text) + "; " + Names.hint(text, choices.keySet()));
        }
        return choice;
    }

    /** As maps, lists, numbers, booleans and strings that read back as this value. */
    public Object toPlain() {
        if (entries != null) {
            return new Fields(place, key, entries).toPlain();
        }
        if (items != null) {
            return items.stream().map(Value::toPlain).toList();
        }
        if (PLAIN_NUMBER.matcher(text).matches()) {
            return new BigDecimal(text);
        }
        return text.equals("true") || text.equals("false") ? Boolean.valueOf(text) : text;
    }
}
