package aicsim.cli;

import aicsim.cli.files.OutputFile;
import aicsim.input.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code --report}. It names no class of the report package, so a command without the option loads none. */
final class ReportOption {
    private static final String NAME = "--report";

    @Spec(Spec.Target.MIXEE)
    private CommandSpec mixee;

    @Option(names = NAME, paramLabel = "FILE", description = "Write an HTML page of charts, which opens offline.")
    private @Nullable Path file;

    /** The page's file, or null if none was asked for. */
    @Nullable
    OutputFile open() {
        if (file == null) {
            return null;
        }
        // The mixee may be a mixin itself, which knows only its own options.
        CommandSpec command = mixee.commandLine().getCommandSpec();
        Path page = file;
        if (command.args().stream()
                .filter(other -> !other.equals(command.findOption(NAME)))
                .flatMap(ReportOption::paths)
                .anyMatch(other -> isSame(page, other))) {
            throw new InputException(page + ": the command already reads or writes it; give --report another name");
        }
        return new OutputFile(page);
    }

    private static Stream<Path> paths(ArgSpec argument) {
        Object value = argument.getValue();
        Stream<?> values = value instanceof List<?> list ? list.stream() : Stream.ofNullable(value);
        return values.filter(Path.class::isInstance).map(Path.class::cast);
    }

    private static boolean isSame(Path one, Path other) {
        try {
            return (Files.exists(one) && Files.exists(other))
                    ? Files.isSameFile(one, other)
                    : one.toAbsolutePath()
                            .normalize()
                            .equals(other.toAbsolutePath().normalize());
        } catch (IOException e) {
            throw InputException.of(one, e);
        }
    }
}
