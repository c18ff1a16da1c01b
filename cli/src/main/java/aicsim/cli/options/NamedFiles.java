package aicsim.cli.options;

import aicsim.cli.files.OutputFile;
import aicsim.cli.files.ResultFolder;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The files that a command line names. */
public final class NamedFiles {
    private static final List<String> OUTPUTS = List.of("--report", "--trace", "--out");

    /** Their text may be a preset's name or a mapping, and so is a path only if there is such a file. */
    private static final List<String> FILES_AS_TEXT = List.of("--chip", "--base", "--tiling", "--set");

    private NamedFiles() {}

    /** Refuses an output that would replace an input, or another output. */
    public static void requireOutputsApart(CommandSpec command) {
        for (String name : OUTPUTS) {
            OptionSpec output = command.findOption(name);
            if (output != null && output.getValue() instanceof Path target) {
                List<Path> others = command.args().stream()
                        .filter(other -> !other.equals(output))
                        .flatMap(NamedFiles::pathsOf)
                        .toList();
                OutputFile.requireApart(target, others, name);
                if (output.paramLabel().equals("DIR")) {
                    OutputFile.requireApart(target.resolve(ResultFolder.RESULT), others, name);
                }
            }
        }
    }

    private static Stream<Path> pathsOf(ArgSpec argument) {
        if (argument instanceof OptionSpec option && FILES_AS_TEXT.contains(option.longestName())) {
            return option.stringValues().stream()
                    .map(text -> new File(text.replaceFirst("^chip=", "")))
                    .filter(File::isFile)
                    .map(File::toPath);
        }
        Object value = argument.getValue();
        Stream<?> values = value instanceof List<?> list ? list.stream() : Stream.ofNullable(value);
        return values.filter(Path.class::isInstance).map(Path.class::cast);
    }
}
