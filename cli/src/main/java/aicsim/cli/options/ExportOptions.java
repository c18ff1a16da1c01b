package aicsim.cli.options;

import aicsim.cli.terminal.Terminal;
import aicsim.profile.ChipClues;
import aicsim.profile.Export;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that reads a profiler's export. */
public final class ExportOptions {
    @Option(names = "--step", paramLabel = "ID", description = "Of an export, read only the rows of this step.")
    private @Nullable String step;

    @Option(names = "--device", paramLabel = "ID", description = "Of an export, read only the rows of this device.")
    private @Nullable String device;

    @Mixin
    private Terminal terminal;

    public Export export(Path file) {
        Export export = new Export(file, Optional.ofNullable(step), Optional.ofNullable(device));
        export.advice().ifPresent(terminal::warn);
        return export;
    }

    /** Why the chip has to be given, with what the export gives away about it. */
    public static String askForChip(ChipClues clues) {
        return "an export does not name its chip, so give --chip"
                + clues.describe().map(shown -> "; " + shown).orElse("");
    }
}
