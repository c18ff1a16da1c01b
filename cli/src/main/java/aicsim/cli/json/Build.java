package aicsim.cli.json;

import aicsim.input.Documents;

/** What the build says of aicsim. Every command asks, so this is apart from the classes that need Jackson. */
public final class Build {
    private Build() {}

    public static String version() {
        return Documents.resource(Build.class, "version.txt").strip();
    }
}
