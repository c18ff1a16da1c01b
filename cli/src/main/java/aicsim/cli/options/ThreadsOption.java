package aicsim.cli.options;

import aicsim.input.Value;
import aicsim.study.Parallel;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of every command that runs many cases. */
public final class ThreadsOption {
    private static final int MAX_THREADS = 1024;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Simulate on N threads (default: all processors). The results do not depend on it.")
    private @Nullable String threads;

    public Parallel parallel() {
        return threads == null
                ? Parallel.onAllProcessors()
                : new Parallel(Value.ofOption("--threads", threads).asInt(1, MAX_THREADS));
    }
}
