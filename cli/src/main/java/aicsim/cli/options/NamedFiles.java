package aicsim.cli.options;

import aicsim.hardware.chip.ChipReader;
import aicsim.input.Documents;
import aicsim.input.FileLedger;
import aicsim.input.InputException;
import aicsim.input.Value;
import aicsim.table.Row;
import aicsim.table.TableReader;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Tells the ledger of a command's inputs before the command starts. It would learn of each when that is read; this way
 * a clash with the file of a table's last row is refused before the first row runs.
 */
public final class NamedFiles {
    private static final List<String> OUTPUTS = List.of("--report", "--trace", "--out", "--save-worst");

    /** Their text may be a preset's name or a mapping, and so is a path only if there is such a file. */
    private static final List<String> FILES_AS_TEXT = List.of("--chip", "--base", "--tiling", "--set");

    private static final List<String> COMMANDS_WITH_CASES = List.of("sweep", "validate", "calibrate");
    private static final String CHIP = "chip";
    private static final int MAX_CELLS_REMEMBERED = 4096;

    private NamedFiles() {}

    /** Keeps what the command line names and, if an output has something to replace, the chip files of its tables. */
    public static void keepInputs(CommandSpec command) {
        List<Path> inputs = pathsOf(command.positionalParameters().stream()).toList();
        inputs.forEach(FileLedger::keep);
        options(command, FILES_AS_TEXT)
                .flatMap(option -> option.stringValues().stream())
                .map(text -> new File(text.replaceFirst("^(chip|tiling)=", "")))
                .filter(File::isFile)
                .forEach(file -> FileLedger.keep(file.toPath()));
        if (COMMANDS_WITH_CASES.contains(command.name())
                && pathsOf(options(command, OUTPUTS)).anyMatch(Files::exists)) {
            inputs.stream().filter(Files::isRegularFile).forEach(table -> ifReadable(() -> keepChipsOf(table)));
        }
    }

    private static void keepChipsOf(Path table) {
        Path folder = Documents.folderOf(table);
        Set<String> seen = new HashSet<>();
        try (TableReader rows = TableReader.open(table, "a column of chips", header -> header.has(CHIP))) {
            while (rows.hasNext()) {
                Row row = rows.next();
                if (seen.size() > MAX_CELLS_REMEMBERED) {
                    seen.clear();
                }
                if (seen.add(row.text(CHIP))) {
                    ifReadable(() -> row.get(CHIP).ifPresent(chip -> readWithBases(chip, folder)));
                }
            }
        }
    }

    private static void readWithBases(Value chip, Path folder) {
        ChipReader.read(Documents.structured(chip), folder);
    }

    private static void ifReadable(Runnable read) {
        try {
            read.run();
        } catch (InputException e) {
            // The command comes to the same place, and explains it there.
        }
    }

    private static Stream<? extends ArgSpec> options(CommandSpec command, List<String> names) {
        return command.options().stream().filter(option -> names.contains(option.longestName()));
    }

    private static Stream<Path> pathsOf(Stream<? extends ArgSpec> arguments) {
        return arguments
                .<Object>flatMap(argument -> {
                    Object value = argument.getValue();
                    return value instanceof List<?> list ? list.stream() : Stream.ofNullable(value);
                })
                .filter(Path.class::isInstance)
                .map(Path.class::cast);
    }
}
