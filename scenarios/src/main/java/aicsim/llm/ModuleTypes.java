package aicsim.llm;

import aicsim.hardware.chip.DataType;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * ModelSlim's description of a checkpoint, which gives the type of every weight.
 *
 * @param types by the module's name from {@code layers.} on
 */
record ModuleTypes(Fields description, Map<String, Value> types) implements QuantisationScheme {
    private static final Pattern WEIGHT =
            Pattern.compile("(?:(?:model|language_model|llm)\\.){0,3}(layers\\..+)\\.weight");

    /** Empty if these keys name no weight of a text model's layer. */
    static Optional<QuantisationScheme> read(Fields description) {
        Map<String, Value> types = new HashMap<>();
        for (Value type : description.values()) {
            Matcher weight = WEIGHT.matcher(type.writtenKey());
            if (weight.matches()) {
                types.put(weight.group(1), type);
            }
        }
        return types.isEmpty() ? Optional.empty() : Optional.of(new ModuleTypes(description, types));
    }

    @Override
    public boolean covers(List<String> module) {
        return !Names.lower(type(module).asText()).equals("float");
    }

    @Override
    public Quantisation of(List<String> module, DataType activations) {
        Quantisation named = Quantisation.named(type(module), activations);
        return description
                .integer("group_size", -1, Integer.MAX_VALUE)
                .filter(group -> named.weights() == DataType.INT4)
                .map(group -> named.with(Quantisation.Scales.byGroup(group)))
                .orElse(named);
    }

    private Value type(List<String> module) {
        return module.stream()
                .map(types::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> description.error(
                        "model." + module.get(0) + ".weight", "has no type here; does this describe another model?"));
    }
}
