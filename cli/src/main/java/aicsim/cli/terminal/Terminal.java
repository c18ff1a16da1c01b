package aicsim.cli.terminal;

import aicsim.cli.text.Text;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A mixin that gives a command its stdout and stderr. */
@Command
public final class Terminal {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    /** Prints a result, and flushes it so that it comes before any later message. */
    public void print(String result) {
        out().print(result);
        out().flush();
    }

    /** One line on stderr. It may have a user's text in it. */
    public void tell(String message) {
        err().println("aicsim: " + Text.printable(message));
    }

    public void warn(String warning) {
        tell("warning: " + warning);
    }

    /** A bar for so many steps, or for {@link Progress#UNKNOWN}. */
    public Progress progress(String task, long steps) {
        return new Progress(err(), task, steps);
    }

    public PrintWriter out() {
        return command.commandLine().getOut();
    }

    public PrintWriter err() {
        return command.commandLine().getErr();
    }
}
