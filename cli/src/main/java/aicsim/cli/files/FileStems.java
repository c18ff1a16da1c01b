package aicsim.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import aicsim.input.Names;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns users' names, in any script, into starts of file names that are safe and distinct on every system. */
final class FileStems {
    private static final int MAX_CHARACTERS = 60;

    /** File systems allow 255, which leaves room for an ending. */
    private static final int MAX_BYTES = 180;

    private static final Pattern UNSAFE = Pattern.compile("[^\\p{L}\\p{M}\\p{N}\\p{So}_-]");

    /** Windows takes these for devices, whatever follows a dot. */
    private static final Pattern DEVICE = Pattern.compile("con|prn|aux|nul|(com|lpt)\\d");

    private FileStems() {}

    /** A stem for each name, in order. Where two would be one file, the second ends in {@code -2}. */
    static List<String> of(List<String> names) {
        Set<String> taken = new HashSet<>();
        List<String> stems = new ArrayList<>();
        for (String name : names) {
            String safe = safe(name);
            String stem = safe;
            for (int copy = 2; !taken.add(fold(stem)); copy++) {
                stem = safe + "-" + copy;
            }
            stems.add(stem);
        }
        return stems;
    }

    private static String safe(String name) {
        int[] letters = UNSAFE.matcher(Names.composed(name))
                .replaceAll("_")
                .codePoints()
                .limit(MAX_CHARACTERS)
                .toArray();
        String stem = new String(letters, 0, letters.length);
        for (int length = letters.length - 1; stem.getBytes(UTF_8).length > MAX_BYTES; length--) {
            stem = new String(letters, 0, length);
        }
        return stem.isEmpty() || DEVICE.matcher(fold(stem)).matches() ? stem + "_" : stem;
    }

    /** Equal for names that differ only in case or in Unicode form, which some file systems do not tell apart. */
    private static String fold(String stem) {
        String plain = Names.lower(Normalizer.normalize(stem, Normalizer.Form.NFKD));
        return Names.lower(plain.toUpperCase(Locale.ROOT));
    }
}
