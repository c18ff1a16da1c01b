package aicsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import aicsim.cli.json.Json;
import aicsim.cli.options.NamedFiles;
import aicsim.cli.options.ScenarioOptions;
import aicsim.cli.text.Text;
import aicsim.core.HorizonException;
import aicsim.core.pipe.DeadlockException;
import aicsim.input.FileLedger;
import aicsim.input.InputException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code aicsim} command. */
@Command(
        name = "aicsim",
        description = "Simulates kernels on Huawei Ascend NPUs, and says how long they take and why.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:done", "1:some rows failed, or a requested check did", "2:bad input", "3:deadlock"})
public final class Main {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int DEADLOCK = 3;

    /** In the order of the help. */
    private static final List<Class<?>> COMMANDS = List.of(
            RunCommand.class,
            MatmulCommand.class,
            ChipsCommand.class,
            CompareCommand.class,
            TuneCommand.class,
            SweepCommand.class,
            ValidateCommand.class,
            CalibrateCommand.class,
            ImportCommand.class,
            TriageCommand.class,
            CompletionCommand.class);

    private Main() {}

    public static void main(String[] args) {
        System.exit(FileLedger.during(() -> {
            // The shell may have sent either to a file, which an output would then replace.
            Stream.of("/dev/stdout", "/dev/stderr")
                    .map(Path::of)
                    .filter(Files::isRegularFile)
                    .forEach(FileLedger::keep);
            return run(writer(FileDescriptor.out), writer(FileDescriptor.err), args);
        }));
    }

    /** Runs a command line, and returns its exit status. */
    public static int execute(PrintWriter out, PrintWriter err, String... args) {
        return FileLedger.during(() -> run(out, err, args));
    }

    private static int run(PrintWriter out, PrintWriter err, String[] args) {
        CommandLine line = new CommandLine(new Main());
        commandsFor(args).forEach(line::addSubcommand);
        int status;
        try {
            status = line.setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setExecutionStrategy(Main::checkAndRun)
                    .setParameterExceptionHandler(Main::explainUsage)
                    .setExecutionExceptionHandler(Main::explainFailure)
                    .execute(args);
        } catch (OutOfMemoryError e) {
            err.println("aicsim: out of memory; give Java more, as in AICSIM_JAVA_OPTS=-Xmx8g");
            status = FAILED;
        }
        if (out.checkError() && status == DONE) {
            err.println("aicsim: the output could not be written");
            status = FAILED;
        }
        err.flush();
        return status;
    }

    /** Picocli takes tens of milliseconds to inspect a command, so it gets only those that this line needs. */
    private static List<Class<?>> commandsFor(String[] args) {
        for (Class<?> command : COMMANDS) {
            if (args.length > 0 && command.getAnnotation(Command.class).name().equals(args[0])) {
                return command == CompletionCommand.class ? COMMANDS : List.of(command);
            }
        }
        return COMMANDS;
    }

    private static int checkAndRun(ParseResult parsed) {
        try {
            parsed.subcommands().forEach(command -> NamedFiles.keepInputs(command.commandSpec()));
        } catch (InputException e) {
            throw new ExecutionException(parsed.commandSpec().commandLine(), "", e);
        }
        int status = new RunLast().execute(parsed);
        parsed.subcommands().forEach(command -> ScenarioOptions.warnFor(command.commandSpec()));
        return status;
    }

    private static int explainUsage(ParameterException mistake, String[] args) {
        CommandLine command = mistake.getCommandLine();
        command.getErr().println("aicsim: " + mistake.getMessage());
        if (args.length == 0) {
            command.usage(command.getErr());
        } else if (!UnmatchedArgumentException.printSuggestions(mistake, command.getErr())) {
            command.getErr().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        }
        return BAD_INPUT;
    }

    private static int explainFailure(Exception failure, CommandLine command, ParseResult parsed) {
        int status = FAILED;
        String message = "internal error; please report it with your input: " + failure;
        if (failure instanceof InputException || failure instanceof HorizonException) {
            status = BAD_INPUT;
            message = failure.getMessage();
        } else if (failure instanceof DeadlockException) {
            status = DEADLOCK;
            message = failure.getMessage();
        }
        // Only a deadlock has several lines, but any message may have a name from the input in it.
        ("aicsim: " + message).lines().map(Text::printable).forEach(command.getErr()::println);
        if (Boolean.getBoolean("aicsim.debug")) {
            failure.printStackTrace(command.getErr());
        }
        return status;
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8), true);
    }

    /** Answers {@code --version}. */
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"aicsim " + Json.productVersion()};
        }
    }
}
