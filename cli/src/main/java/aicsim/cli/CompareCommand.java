package aicsim.cli;

import aicsim.cli.json.ComparisonJson;
import aicsim.cli.json.Json;
import aicsim.cli.terminal.Terminal;
import aicsim.cli.text.ComparisonText;
import aicsim.compare.Change;
import aicsim.compare.Comparison;
import aicsim.input.Quantity;
import aicsim.input.Value;
import java.nio.file.Path;
import java.util.OptionalDouble;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "compare", description = "Show what changed between two results.")
final class CompareCommand implements Callable<Integer> {
    @Mixin
    private Terminal terminal;

    @Parameters(index = "0", paramLabel = "BEFORE", description = "A result in JSON, or a folder that --out wrote.")
    private Path before;

    @Parameters(index = "1", paramLabel = "AFTER", description = "The result to judge against it.")
    private Path after;

    @Option(
            names = "--threshold",
            paramLabel = "PERCENT",
            description = "Exit 1 if a time or a request latency has grown by more than this.")
    private @Nullable String threshold;

    @Option(names = "--json", description = "Print every change as JSON.")
    private boolean json;

    @Override
    public Integer call() {
        OptionalDouble limit = threshold == null
                ? OptionalDouble.empty()
                : OptionalDouble.of(Value.ofOption("--threshold", threshold.replaceFirst("%$", ""))
                        .as(Quantity.NUMBER, 0, 1e9));
        Predicate<Change> regressed = change -> limit.isPresent() && change.isRegression(limit.getAsDouble());
        Comparison comparison = new Comparison(before, after);
        if (json) {
            Json.print(ComparisonJson.of(comparison.changes(), regressed), terminal.out());
        } else {
            terminal.print(ComparisonText.of(comparison.changes(), limit));
        }
        return limit.isPresent() && comparison.changes().anyMatch(regressed) ? Main.FAILED : Main.DONE;
    }
}
