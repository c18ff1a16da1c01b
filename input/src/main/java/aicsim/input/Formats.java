package aicsim.input;

/** The version of the files that users keep: scenarios, chip files and results. */
public final class Formats {
    public static final int VERSION = 1;

    private Formats() {}

    /** Refuses a file from a later release. A file without {@code version} is version 1. */
    public static void checkVersion(Fields file) {
        int version = file.integer("version", 1, Integer.MAX_VALUE).orElse(1);
        if (version > VERSION) {
            throw file.error("version", "format " + version + " needs a newer aicsim; this one reads " + VERSION);
        }
    }
}
