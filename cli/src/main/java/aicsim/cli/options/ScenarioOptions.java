package aicsim.cli.options;

import aicsim.cli.terminal.Terminal;
import aicsim.input.Place;
import aicsim.input.Quantity;
import aicsim.input.Value;
import aicsim.input.WarningLog;
import aicsim.scenario.ChipCache;
import aicsim.scenario.Overrides;
import aicsim.scenario.ScenarioReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that reads scenarios. */
public final class ScenarioOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Mixin
    private Terminal terminal;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Override timing, seed, chip, chip.KEY, serve.KEY, or a key of every kernel that has it.")
    private List<String> settings = new ArrayList<>();

    @Option(
            names = "--chip",
            paramLabel = "CHIP",
            description = "A preset, a chip file or a platform INI; short for --set chip=CHIP.")
    private @Nullable String chip;

    @Option(
            names = "--tiling",
            paramLabel = "FILE",
            description = "Tile matmuls as this JSON or key=value file says, in the vendor's field names or ours.")
    private @Nullable String tiling;

    @Option(
            names = "--max-instructions",
            paramLabel = "N",
            description = "Refuse a job of more simulated instructions than this (default: 2e9, a few minutes).")
    private String maxInstructions = Long.toString(ScenarioReader.DEFAULT_MAX_INSTRUCTIONS);

    /** Read once, so that its warnings come once. */
    private @Nullable Overrides tilingKeys;

    private final WarningLog log = new WarningLog();
    private boolean warned;

    /** Has each mixin of this kind in the command say what it has not said yet. */
    public static void warnFor(CommandSpec command) {
        for (CommandSpec mixin : command.mixins().values()) {
            if (mixin.userObject() instanceof ScenarioOptions options) {
                options.warn();
            }
        }
    }

    /** Says the warnings of all that has been read, once. That happens when the command ends, unless it asks earlier. */
    public void warn() {
        warn("");
    }

    /** The same, with a word on which cases they are of. */
    public void warn(String scope) {
        if (!warned) {
            warned = true;
            log.all().messages().forEach(message -> terminal.warn(message + scope));
        }
    }

    public ScenarioReader reader() {
        return reader(Overrides.NONE);
    }

    /** With those of the command's own options that are short for {@code --set}. */
    public ScenarioReader reader(Overrides shorthands) {
        Overrides overrides = Overrides.parse(settings).and(shorthands);
        if (chip != null) {
            overrides = new Overrides(List.of(Value.text(Place.of("--chip"), "chip", chip))).and(overrides);
        }
        log.add(overrides.contradictions());
        Value limit = Value.ofOption("--max-instructions", maxInstructions);
        ScenarioReader reader = new ScenarioReader(
                overrides, limit.as(Quantity.NUMBER, 1, Double.MAX_VALUE), new ChipCache(), log, false);
        if (tiling == null) {
            return reader;
        }
        if (tilingKeys == null) {
            tilingKeys = TilingOption.read(tiling, ShapeArgument.of(command), reader, terminal);
        }
        return reader.with(tilingKeys.and(overrides));
    }
}
