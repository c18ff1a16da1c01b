package aicsim.cli.files;

import java.util.Map;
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

    /** A map or a scalar on one line. */
    public static String flow(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> entry.getKey() + ": " + flow(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        String scalar = value.toString();
        return PLAIN.matcher(scalar).matches() ? scalar : quoted(printable(scalar), ScalarStyle.SINGLE_QUOTED);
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
