package aicsim.cli.options;

import aicsim.cli.files.OutputFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --report}. It names no class of the report package, so a command without the option loads none. */
public final class ReportOption {

    @Option(names = "--report", paramLabel = "FILE", description = "Write an HTML page of charts, which opens offline.")
    private @Nullable Path file;

    /** The page's file, or null if none was asked for. */
    public @Nullable OutputFile open() {
        return file == null ? null : new OutputFile(file);
    }
}
