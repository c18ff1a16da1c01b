package aicsim.cli.terminal;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on stderr, if that is a terminal, and otherwise nothing. It is erased when closed. */
public final class Progress implements AutoCloseable {
    /** The total of a job whose length is not known. */
    public static final long UNKNOWN = -1;

    private static final int WIDTH = 79;
    private static final int REDRAW_MILLIS = 250;

    private final PrintWriter err;
    private final @Nullable ProgressBar bar;

    Progress(PrintWriter err, String task, long total) {
        this.err = err;
        this.bar = stderrIsTerminal()
                ? new ProgressBarBuilder()
                        .setTaskName(task)
                        .setInitialMax(total)
                        .setStyle(ProgressBarStyle.ASCII)
                        .setUpdateIntervalMillis(REDRAW_MILLIS)
                        .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                        .build()
                : null;
    }

    /** One more is done. Any thread may say so. */
    public void step() {
        if (bar != null) {
            bar.step();
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
            erase();
        }
    }

    /** Takes the bar off its line, so that a message can be printed there. It comes back by itself. */
    public void erase() {
        if (bar != null) {
            draw(" ".repeat(WIDTH) + "\r");
        }
    }

    private void draw(String line) {
        err.print("\r" + line);
        err.flush();
    }

    /** Java's console speaks only for stdin and stdout, so it is asked only where the system does not say. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean stderrIsTerminal() {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString().matches("/dev/(pts/|tty).*");
        } catch (IOException e) {
            return System.console() != null;
        }
    }
}
