package aicsim.input;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Slips that look right on the screen, and that YAML reads as something else. */
final class TypingSlips {
    private record Slip(Pattern sign, String remedy) {
        Slip(String sign, String remedy) {
            this(Pattern.compile(sign), remedy);
        }
    }

    private static final List<Slip> SLIPS = List.of(
            new Slip("^[^#]*[：，]", "write ':' and ',' in place of the full-width '：' and '，'"),
            new Slip("^[\\s-]*+\\w++:\\S", "put a space after the colon"),
            new Slip("^```", "remove the Markdown code fence"),
            new Slip("^\\d{3}$", "write numbers without thousands separators"));

    private TypingSlips() {}

    /** How to mend the slip in this key or line, if it shows one. */
    static Optional<String> remedy(String text) {
        return SLIPS.stream()
                .filter(slip -> slip.sign().matcher(text).find())
                .map(Slip::remedy)
                .findFirst();
    }
}
