package aicsim.cli.options;

import aicsim.cli.trace.TraceWriter;
import aicsim.core.Picos;
import aicsim.hardware.chip.Chip;
import aicsim.input.InputException;
import aicsim.input.Value;
import aicsim.result.Window;
import aicsim.scenario.CoreIds;
import aicsim.scenario.Scenario;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --trace}, and the options that limit it. */
final class TraceOptions {
    private static final int COUNTER_BINS = 1024;

    @Option(
            names = "--trace",
            paramLabel = "FILE",
            description = "Write Chrome trace events, for Perfetto or MindStudio Insight.")
    private @Nullable Path file;

    @Option(names = "--trace-cores", paramLabel = "IDS", description = "Trace only these cores, such as 0-3.")
    private @Nullable String cores;

    @Option(names = "--trace-from", paramLabel = "TIME", description = "Trace from this time on, such as 100us.")
    private @Nullable String from;

    @Option(names = "--trace-to", paramLabel = "TIME", description = "Trace up to this time.")
    private @Nullable String to;

    /** The writer of the trace, or null if none was asked for. */
    @Nullable
    TraceWriter open(Scenario scenario) {
        if (scenario.serve().isPresent() && (file != null || cores != null || from != null || to != null)) {
            throw new InputException(
                    "--trace: a served model has no timeline of pipes. --out has a row for each request, and 'aicsim import' writes one step as a scenario, which can be traced");
        }
        if (file == null) {
            if (cores != null || from != null || to != null) {
                throw new InputException("--trace-cores, --trace-from and --trace-to need --trace FILE");
            }
            return null;
        }
        long last = Picos.HORIZON - 1;
        long fromPicos = from == null ? 0 : Value.ofOption("--trace-from", from).asPicos();
        long toPicos = to == null
                ? last
                : Math.min(last, Value.ofOption("--trace-to", to).asPicos());
        if (toPicos <= fromPicos) {
            throw new InputException("--trace-to must be later than --trace-from");
        }
        Chip chip = scenario.chip();
        IntList ids =
                CoreIds.read(Value.ofOption("--trace-cores", cores == null ? "0-" + (chip.cores() - 1) : cores), chip);
        return new TraceWriter(file, scenario, ids, new Window(fromPicos, toPicos, COUNTER_BINS));
    }
}
