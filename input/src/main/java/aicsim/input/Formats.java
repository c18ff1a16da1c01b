package aicsim.input;

import java.util.Map;

/** The version of the files that users keep: scenarios, chip files and results. */
public final class Formats {
    public static final int VERSION = 1;

    public static final Key<Integer> VERSION_KEY = new KeyTable("version")
            .withDefault(
                    "version",
                    Type.whole(1, Integer.MAX_VALUE)
                            .describedAs("1")
                            .withSchema(Map.of("type", "integer", "minimum", 1, "maximum", VERSION)),
                    1,
                    "The file format. Every release opens the files of earlier ones.");

    private Formats() {}

    /** Refuses a file from a later release. A file without {@code version} is version 1. */
    public static void checkVersion(Fields file) {
        int version = file.read(VERSION_KEY);
        if (version > VERSION) {
            throw file.error(VERSION_KEY, "format " + version + " needs a newer aicsim; this one reads " + VERSION);
        }
    }
}
