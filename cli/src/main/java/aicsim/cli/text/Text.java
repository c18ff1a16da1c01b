package aicsim.cli.text;

import aicsim.result.Decimals;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.text.WordUtils;

/** Small things that all text output shares. */
public final class Text {
    private static final int WIDTH = 110;
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private static final Pattern SAFE_IN_SHELL = Pattern.compile("[\\p{L}\\p{N}_.=,:/+-]+");

    private Text() {}

    /** A user's text, unable to move the cursor or recolour the terminal. */
    public static String printable(String text) {
        return CONTROL.matcher(text).replaceAll(" ");
    }

    /** An indented paragraph that fits a terminal. */
    static String paragraph(String text) {
        return "  " + WordUtils.wrap(printable(text), WIDTH, "\n    ", false) + "\n";
    }

    /** Traffic, in decimal units like bandwidth. */
    public static String bytes(double bytes) {
        if (bytes >= 1e9) {
            return Decimals.fixed(bytes / 1e9, 2) + " GB";
        }
        return bytes >= 1e6 ? Decimals.fixed(bytes / 1e6, 1) + " MB" : Decimals.fixed(bytes / 1e3, 1) + " kB";
    }

    /** Settings as a shell takes them. */
    public static String asOptions(List<String> settings) {
        return settings.stream()
                .map(set -> SAFE_IN_SHELL.matcher(set).matches() ? set : "'" + set.replace("'", "'\\''") + "'")
                .map("--set "::concat)
                .collect(Collectors.joining(" "));
    }

    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** Columns on a terminal, where Chinese characters take two. */
    static int width(String text) {
        return text.codePoints()
                .map(letter -> Character.isIdeographic(letter) ? 2 : 1)
                .sum();
    }
}
