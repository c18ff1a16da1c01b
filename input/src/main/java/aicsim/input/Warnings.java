package aicsim.input;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What a user should hear about one input, or about many cases together. Joining is commutative and idempotent, so the
 * outcome depends on no thread or machine, and its size does not grow with the number of cases. Immutable.
 */
public final class Warnings implements Serializable {
    public static final Warnings NONE = new Warnings(Map.of());

    private static final long serialVersionUID = 1;

    /** Only a sweep over hundreds of chip files has more. */
    private static final int MAX_TOPICS = 10_000;

    /** In this order, so that no key's complaint is kept where its acquittal is not. */
    private enum Kind {
        REMARK,
        ACTED,
        IGNORED
    }

    /** It has no line, so that all the cells of a column, or the values of a swept key, are one topic. */
    private record Topic(String source, String name, Kind kind, String why) implements Comparable<Topic>, Serializable {
        private static final Comparator<Topic> ORDER = Comparator.comparing(Topic::source)
                .thenComparing(Topic::name)
                .thenComparing(Topic::kind)
                .thenComparing(Topic::why);

        Topic acted() {
            return new Topic(source, name, Kind.ACTED, "");
        }

        @Override
        public int compareTo(Topic other) {
            return ORDER.compare(this, other);
        }
    }

    /** The first and last line on which a topic came up, and what was said of the first. */
    private record Lines(long first, long last, String text) implements Serializable {
        static final Comparator<Lines> ORDER =
                Comparator.comparingLong(Lines::first).thenComparing(Lines::text);

        Lines and(Lines other) {
            Lines earlier = ORDER.compare(this, other) <= 0 ? this : other;
            return new Lines(earlier.first, Math.max(last, other.last), earlier.text);
        }

        String spell(String source) {
            return new Place(source, first) + ": " + text + (last > first ? " (the last is on line " + last + ")" : "");
        }
    }

    private final TreeMap<Topic, Lines> topics;

    private Warnings(Map<Topic, Lines> all) {
        this.topics = new TreeMap<>(all);
        while (topics.size() > MAX_TOPICS) {
            topics.pollLastEntry();
        }
    }

    /** A warning of which one is enough for each source, however its text differs from case to case. */
    public static Warnings remark(Place place, String subject, String text) {
        return new Warnings(Map.of(
                new Topic(place.source(), subject, Kind.REMARK, ""), new Lines(place.line(), place.line(), text)));
    }

    /** That a value has no effect; {@code why} is as for {@link Fields#setAside}. */
    public static Warnings ignored(Value value, String why) {
        Builder one = new Builder();
        one.ignored(value.place(), value.writtenKey(), why);
        return one.build();
    }

    /** Those of both cases, except about keys that acted in either. */
    public Warnings and(Warnings other) {
        TreeMap<Topic, Lines> both = new TreeMap<>(topics);
        other.topics.forEach((topic, lines) -> both.merge(topic, lines, Lines::and));
        return new Warnings(both);
    }

    /** Whether the others raise no topic that these do not. */
    public boolean covers(Warnings others) {
        return topics.keySet().containsAll(others.topics.keySet());
    }

    /** Without those about what was written in this source. */
    public Warnings without(String source) {
        TreeMap<Topic, Lines> rest = new TreeMap<>(topics);
        rest.keySet().removeIf(topic -> topic.source.equals(source));
        return new Warnings(rest);
    }

    /** The messages, by source and line. Keys that have no effect for one reason share a message. */
    public List<String> messages() {
        Map<String, List<Lines>> bySource = new TreeMap<>();
        Map<Topic, NavigableMap<String, Lines>> byReason = new TreeMap<>();
        topics.forEach((topic, lines) -> {
            if (topic.kind == Kind.REMARK) {
                bySource.computeIfAbsent(topic.source, source -> new ArrayList<>())
                        .add(lines);
            } else if (!topics.containsKey(topic.acted())) {
                byReason.computeIfAbsent(new Topic(topic.source, "", topic.kind, topic.why), reason -> new TreeMap<>())
                        .put(topic.name, lines);
            }
        });
        byReason.forEach((reason, keys) -> {
            Lines all = keys.values().stream().reduce(Lines::and).orElseThrow();
            String text = String.join(", ", keys.keySet()) + (keys.size() == 1 ? " has" : " have") + " no effect "
                    + reason.why;
            bySource.computeIfAbsent(reason.source, source -> new ArrayList<>())
                    .add(new Lines(all.first, all.last, text));
        });
        return bySource.entrySet().stream()
                .flatMap(source ->
                        source.getValue().stream().sorted(Lines.ORDER).map(lines -> lines.spell(source.getKey())))
                .toList();
    }

    /** Gathers those of one case, in which a key that acts on one line does not excuse its namesake on another. */
    static final class Builder {
        private final TreeMap<Topic, Lines> topics = new TreeMap<>();

        void acted(Place place, String name) {
            topics.put(new Topic(place.source(), name, Kind.ACTED, ""), new Lines(0, 0, ""));
        }

        void ignored(Place place, String name, String why) {
            topics.merge(
                    new Topic(place.source(), name, Kind.IGNORED, why),
                    new Lines(place.line(), place.line(), ""),
                    Lines::and);
        }

        Warnings build() {
            topics.keySet().stream()
                    .filter(topic -> topic.kind == Kind.IGNORED)
                    .map(Topic::acted)
                    .toList()
                    .forEach(topics::remove);
            return new Warnings(topics);
        }
    }
}
