package aicsim.cli;

import aicsim.cli.options.NamedFiles;
import aicsim.cli.options.ScenarioOptions;
import aicsim.cli.text.Text;
import aicsim.core.HorizonException;
import aicsim.core.pipe.DeadlockException;
import aicsim.input.InputException;
import picocli.CommandLine;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IExecutionStrategy;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Runs a command line that picocli has parsed, and turns what goes wrong into a message and an exit status. It is a
 * class because lambdas of picocli's types would keep picocli out of the launcher's class archive.
 */
final class Dispatcher implements IExecutionStrategy, IParameterExceptionHandler, IExecutionExceptionHandler {
    private final HeadStart headStart;

    Dispatcher(HeadStart headStart) {
        this.headStart = headStart;
    }

    @Override
    public int execute(ParseResult parsed) {
        headStart.await();
        try {
            for (ParseResult command : parsed.subcommands()) {
                NamedFiles.keepInputs(command.commandSpec());
            }
        } catch (InputException e) {
            throw new ExecutionException(parsed.commandSpec().commandLine(), "", e);
        }
        int status = new RunLast().execute(parsed);
        for (ParseResult command : parsed.subcommands()) {
            ScenarioOptions.warnFor(command.commandSpec());
        }
        return status;
    }

    @Override
    public int handleParseException(ParameterException mistake, String[] args) {
        CommandLine command = mistake.getCommandLine();
        command.getErr().println("aicsim: " + mistake.getMessage());
        if (args.length == 0) {
            command.usage(command.getErr());
        } else if (!UnmatchedArgumentException.printSuggestions(mistake, command.getErr())) {
            command.getErr().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        }
        return Main.BAD_INPUT;
    }

    @Override
    public int handleExecutionException(Exception failure, CommandLine command, ParseResult parsed) {
        int status = Main.FAILED;
        String message = "internal error; please report it with your input: " + failure;
        if (failure instanceof InputException || failure instanceof HorizonException) {
            status = Main.BAD_INPUT;
            message = failure.getMessage();
        } else if (failure instanceof DeadlockException) {
            status = Main.DEADLOCK;
            message = failure.getMessage();
        }
        // Only a deadlock has several lines, but any message may have a name from the input in it.
        ("aicsim: " + message).lines().map(Text::printable).forEach(command.getErr()::println);
        if (Boolean.getBoolean("aicsim.debug")) {
            failure.printStackTrace(command.getErr());
        }
        return status;
    }
}
