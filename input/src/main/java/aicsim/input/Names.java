package aicsim.input;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** How names are spelt in files, and what a misspelt one was meant to be. */
public final class Names {
    private static final int LONGEST_QUOTE = 60;

    private Names() {}

    /** An enum constant as users write it. */
    public static String of(Enum<?> constant) {
        return lower(constant.name());
    }

    public static List<String> ofAll(Enum<?>[] constants) {
        return Arrays.stream(constants).map(Names::of).toList();
    }

    /** An enum's constants in their order, by the names that users write. */
    static <E extends Enum<E>> Map<String, E> byName(Class<E> choices) {
        Map<String, E> byName = new LinkedHashMap<>();
        for (E choice : choices.getEnumConstants()) {
            byName.put(of(choice), choice);
        }
        return byName;
    }

    public static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    /** One spelling for a name whose accents may be letters of their own, as they are in text from macOS. */
    public static String composed(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }

    /** The user's text, short and on one line, for a message. It keeps its end, where long names tend to differ. */
    public static String quote(String text) {
        String shown = StringUtils.abbreviateMiddle(text, "...", LONGEST_QUOTE);
        return "'" + shown.replaceAll("\\p{Cntrl}", " ") + "'";
    }

    /** The known name that is fewest edits away, if it is close enough to be a slip. */
    public static Optional<String> nearest(String name, Collection<String> known) {
        String wanted = lower(name);
        LevenshteinDistance distance = new LevenshteinDistance(Math.min(4, Math.max(1, (wanted.length() + 1) / 3)));
        ToIntFunction<String> edits = candidate -> distance.apply(wanted, lower(candidate));
        return known.stream()
                .filter(candidate -> edits.applyAsInt(candidate) >= 0)
                .min(Comparator.comparingInt(edits).thenComparing(Comparator.naturalOrder()));
    }

    /** The end of a message about an unknown name: the nearest known one or, if none is near, all of them. */
    public static String hint(String name, Collection<String> known) {
        return nearest(name, known)
                .map(near -> "did you mean '" + near + "'?")
                .orElseGet(() -> "expected one of " + String.join(", ", known));
    }
}
