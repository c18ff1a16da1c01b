package aicsim.cli;

import aicsim.cli.json.Json;
import aicsim.cli.terminal.Terminal;
import aicsim.cli.text.ChipText;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.ChipReader;
import aicsim.hardware.chip.Presets;
import aicsim.input.Value;
import aicsim.result.field.ChipJson;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "chips", description = "List the presets, or show one chip with its derived figures and sources.")
final class ChipsCommand implements Callable<Integer> {
    @Mixin
    private Terminal terminal;

    @Parameters(paramLabel = "CHIP", arity = "0..1", description = "A preset, a chip file or a platform INI.")
    private @Nullable String name;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() {
        terminal.print(name == null ? list() : show(name));
        return Main.DONE;
    }

    private String list() {
        List<Chip> chips = Presets.NAMES.stream().map(Presets::get).toList();
        return json ? Json.text(chips.stream().map(ChipJson::of).toList()) : ChipText.list(chips);
    }

    private String show(String named) {
        Chip chip = ChipReader.read(Value.ofOption("chips", named), Path.of(""));
        return json ? Json.text(ChipJson.of(chip)) : ChipText.of(chip);
    }
}
