package aicsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import aicsim.cli.json.Build;
import aicsim.input.FileLedger;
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
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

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
            ServeCommand.class,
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
        System.exit(executeAsProcess(writer(FileDescriptor.out), writer(FileDescriptor.err), args));
    }

    static int executeAsProcess(PrintWriter out, PrintWriter err, String... args) {
        // Picocli would load the classes of every type that it can convert, and no option has one of these.
        System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
        return FileLedger.during(() -> {
            // The shell may have sent either to a file, which an output would then replace.
            Stream.of("/dev/stdout", "/dev/stderr")
                    .map(Path::of)
                    .filter(Files::isRegularFile)
                    .forEach(FileLedger::keep);
            return run(out, err, args);
        });
    }

    /** Runs a command line, and returns its exit status. */
    public static int execute(PrintWriter out, PrintWriter err, String... args) {
        return FileLedger.during(() -> run(out, err, args));
    }

    private static int run(PrintWriter out, PrintWriter err, String[] args) {
        List<Class<?>> commands = commandsFor(args);
        Dispatcher dispatcher = new Dispatcher(HeadStart.on(commands));
        CommandLine line = new CommandLine(new Main());
        for (Class<?> command : commands) {
            line.addSubcommand(command);
        }
        int status;
        try {
            status = line.setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setExecutionStrategy(dispatcher)
                    .setParameterExceptionHandler(dispatcher)
                    .setExecutionExceptionHandler(dispatcher)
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

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8), true);
    }

    /** Answers {@code --version}. */
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"aicsim " + Build.version()};
        }
    }
}
