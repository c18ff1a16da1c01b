package aicsim.cli.options;

import static java.util.Objects.requireNonNull;

import aicsim.cli.terminal.Terminal;
import aicsim.input.Fields;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.op.Ops;
import aicsim.scenario.Overrides;
import aicsim.scenario.ScenarioReader;
import aicsim.tiling.GivenTiling;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What {@code --tiling FILE} sets. It says so on stderr, with whatever in the file cannot be simulated. */
final class TilingOption {
    private TilingOption() {}

    /** The file's keys without its shape, which is the kernel's to give. */
    static Overrides read(String file, Optional<Fields> shape, ScenarioReader reader, Terminal terminal) {
        Place place = Place.of("--tiling");
        Fields nothing = Fields.empty(place);

        Fields kernel = shape.orElse(nothing);
        kernel = reader.overrides().get("cores").map(kernel::with).orElse(kernel);
        GivenTiling tiling = GivenTiling.read(Value.text(place, "", file), Ops.of(nothing), kernel);
        if (shape.isPresent()) {
            tiling.requireFit(kernel, reader.chip().cores());
        }

        Map<Boolean, List<Value>> isShape =
                tiling.keys().stream().collect(Collectors.partitioningBy(key -> GivenTiling.SHAPE.contains(key.key())));
        List<Value> keys = requireNonNull(isShape.get(false));
        List<Value> madeFor = requireNonNull(isShape.get(true));

        terminal.tell(file + " sets " + spell(keys));
        if (shape.isEmpty() && !madeFor.isEmpty()) {
            terminal.warn("it was made for " + spell(madeFor) + ", and goes to matmuls of any shape");
        }
        tiling.losses().forEach(terminal::warn);
        return new Overrides(keys);
    }

    private static String spell(List<Value> keys) {
        return keys.stream().map(key -> key.key() + "=" + key.toPlain()).collect(Collectors.joining(" "));
    }
}
