package aicsim.tiling;

import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.table.Header;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The named values of a tiling, however they were written or nested. Each is taken once, so that none is lost. */
final class Dump {
    /** A name, perhaps after the structure that has it, and the sign that a value follows. */
    private static final Pattern NAME = Pattern.compile("(?<![\\w.>])(?:\\w++(?:\\.|->))*+([A-Za-z]\\w*+)\"?\\h*+[=:]");

    /** Comments, and the bracketed prefixes of a log line or the section of an INI. */
    private static final Pattern NOISE = Pattern.compile("(#|//).*|^(\\h*+\\[[^\\]]*+])++");

    private static final Pattern WRAPPING = Pattern.compile("^[\\h\"'\\[]++|(?<![\\h\"',;}\\]])[\\h\"',;}\\]]++$");
    private static final Pattern NUMBER = Pattern.compile("(?<![\\w.])\\d");
    private static final int MAX_LINE = 10_000;

    private final Map<String, Value> left = new LinkedHashMap<>();

    static Dump of(Value mapping) {
        Dump dump = new Dump();
        dump.addAll(mapping.asFields());
        return dump;
    }

    static Dump read(Path file) {
        if (Names.lower(file.toString()).matches(".*\\.(json|ya?ml)")) {
            Fields document = Documents.read(file).asFields();
            return of(document.has("aicsim_version") ? tilingOfResult(document) : document.toValue());
        }
        Dump dump = new Dump();
        long number = 0;
        for (Iterator<String> lines = Documents.text(file).lines().iterator(); lines.hasNext(); ) {
            dump.addLine(new Place(file.toString(), ++number), lines.next());
        }
        return dump;
    }

    /** The value of this name, in any case and with or without underscores. */
    Optional<Value> take(String name) {
        return Optional.ofNullable(left.remove(Header.fold(name)));
    }

    /** What nobody has taken. */
    List<Value> rest() {
        return List.copyOf(left.values());
    }

    private static Value tilingOfResult(Fields result) {
        List<Value> kernels = result.require("streams").asList().stream()
                .flatMap(stream -> stream.asFields().require("kernels").asList().stream())
                .toList();
        if (kernels.size() != 1) {
            throw result.error("streams", "this result has " + kernels.size() + " kernels; copy the tiling of one");
        }
        return kernels.get(0).asFields().require("tiling");
    }

    private void addAll(Fields fields) {
        for (Value value : fields.values()) {
            if (value.isMapping()) {
                addAll(value.asFields());
            } else {
                add(value);
            }
        }
    }

    private void addLine(Place place, String written) {
        if (written.length() > MAX_LINE) {
            throw place.error("the line is longer than the limit of " + MAX_LINE + " characters");
        }
        String line = NOISE.matcher(written).replaceAll("");
        List<MatchResult> names = NAME.matcher(line).results().toList();
        if (names.isEmpty() && NUMBER.matcher(line).find()) {
            throw place.error("expected NAME=VALUE, such as baseM=128, not " + Names.quote(line.strip())
                    + "; the order of bare numbers differs between kernels and releases");
        }
        for (int i = 0; i < names.size(); i++) {
            int end = i + 1 < names.size() ? names.get(i + 1).start() : line.length();
            String text =
                    WRAPPING.matcher(line.substring(names.get(i).end(), end)).replaceAll("");
            if (!text.isEmpty() && !text.startsWith("{")) {
                add(Value.text(place, names.get(i).group(1), text));
            }
        }
    }

    private void add(Value value) {
        Value earlier = left.putIfAbsent(Header.fold(value.key()), value);
        if (earlier != null && !earlier.toPlain().equals(value.toPlain())) {
            throw value.error("has another value on line " + earlier.place().line() + "; keep one tiling in a file");
        }
    }
}
