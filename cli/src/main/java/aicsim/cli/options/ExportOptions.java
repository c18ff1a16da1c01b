package aicsim.cli.options;

import aicsim.cli.terminal.Terminal;
import aicsim.input.Value;
import aicsim.kernel.KernelKeys;
import aicsim.profile.ChipClues;
import aicsim.profile.Export;
import aicsim.profile.GivenWork;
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

    @Option(
            names = "--kv-len",
            paramLabel = "N",
            description =
                    "Of an export, the mean tokens of a sequence in a KV cache (default: inferred from each row's times).")
    private @Nullable String kvLen;

    @Option(
            names = "--expert-rows",
            paramLabel = "N",
            description = "Of an export, the rows in use of an experts' buffer (default: inferred).")
    private @Nullable String expertRows;

    @Mixin
    private Terminal terminal;

    public Export export(Path file) {
        GivenWork given = new GivenWork(count("--kv-len", kvLen), count("--expert-rows", expertRows));
        Export export = new Export(file, Optional.ofNullable(step), Optional.ofNullable(device), given);
        export.advice().ifPresent(terminal::warn);
        return export;
    }

    private static Optional<Long> count(String option, @Nullable String written) {
        return Optional.ofNullable(written).map(text -> KernelKeys.SIDE.read(Value.ofOption(option, text)));
    }

    /** Why the chip has to be given, with what the export gives away about it. */
    public static String askForChip(ChipClues clues) {
        return "an export does not name its chip, so give --chip"
                + clues.describe().map(shown -> "; " + shown).orElse("");
    }
}
