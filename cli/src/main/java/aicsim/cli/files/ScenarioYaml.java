package aicsim.cli.files;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;

/** Writes a scenario for people to edit: a kernel on each line, with comments. */
public final class ScenarioYaml {
    private static final Pattern PLAIN = Pattern.compile("(?!(?i:null)$)\\w[\\w./-]*+");

    /** What YAML does not allow in a file, or takes for the end of a line. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\p{Cs}\\uFEFF\\uFFFE\\uFFFF]");

    private final StringBuilder text = new StringBuilder();

    /** Adds a line of our own, after which a user's text may follow as a comment. */
    public ScenarioYaml line(String yaml, String comment) {
        String gap = yaml.isBlank() ? "" : "  ";
        text.append(yaml)
                .append(comment.isEmpty() ? "" : gap + "# " + printable(comment))
                .append('\n');
        return this;
    }

    /** A map, a list or a scalar on one line. What cannot be printed becomes a space. */
    public static String flow(Object value) {
        return flow(value, text -> quoted(printable(text), ScalarStyle.SINGLE_QUOTED));
    }

    /** The same, but it reads back exactly. */
    public static String exactFlow(Object value) {
        return flow(value, text -> quoted(text, ScalarStyle.DOUBLE_QUOTED));
    }

    private static String flow(Object value, UnaryOperator<String> quote) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> flow(entry.getKey(), quote) + ": " + flow(entry.getValue(), quote))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        if (value instanceof List<?> list) {
            return list.stream().map(item -> flow(item, quote)).collect(Collectors.joining(", ", "[", "]"));
        }
        String scalar = value.toString();
        return PLAIN.matcher(scalar).matches() ? scalar : quote.apply(scalar);
    }

    static String quoted(String text, ScalarStyle style) {
        DumperOptions options = new DumperOptions();
        options.setDefaultScalarStyle(style);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        options.setSplitLines(false);
        return new Yaml(options).dump(text).strip();
    }

    private static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(" ");
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
