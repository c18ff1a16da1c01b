package aicsim.llm;

import aicsim.hardware.chip.DataType;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.llm.Quantisation.Scales;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A scheme that names its method, and lists the modules that it leaves alone. */
final class QuantisationConfig implements QuantisationScheme {
    private static final List<String> EXCLUSIONS =
            List.of("ignore", "ignored_layers", "exclude_modules", "modules_to_not_convert", "llm_int8_skip_modules");

    /** The keys that may name the types, the most exact first. */
    private static final List<String> METHODS = List.of("quant_algo", "quant_method", "quantize");

    /** One of the {@code config_groups} of compressed-tensors. It has no patterns if it is for every projection. */
    private record Group(Fields types, List<ModulePattern> targets) {
        static Group read(Fields group) {
            List<Value> targets = items(group, "targets").toList();
            boolean isGeneral =
                    targets.stream().anyMatch(target -> target.asText().equals("Linear"));
            return new Group(
                    group,
                    isGeneral
                            ? List.of()
                            : targets.stream().map(ModulePattern::read).toList());
        }
    }

    private final Fields scheme;
    private final Value method;
    private final List<ModulePattern> excluded;
    private final List<Group> groups;

    private QuantisationConfig(Fields scheme, Value method) {
        this.scheme = scheme;
        this.method = method;
        // GPTQModel excludes what a key of 'dynamic' matches after "-:".
        Stream<ModulePattern> negated = entries(scheme, "dynamic")
                .filter(rule -> rule.writtenKey().startsWith("-:"))
                .map(rule -> ModulePattern.expression(rule.writtenKey().substring("-:".length()), rule));
        this.excluded = Stream.concat(
                        EXCLUSIONS.stream().flatMap(key -> items(scheme, key)).map(ModulePattern::read), negated)
                .toList();
        this.groups = entries(scheme, "config_groups")
                .map(group -> Group.read(group.asFields()))
                .toList();
    }

    /** Empty if these keys name no method. */
    static Optional<QuantisationScheme> read(Fields scheme) {
        return METHODS.stream()
                .flatMap(key -> scheme.get(key).stream())
                .findFirst()
                .map(method -> new QuantisationConfig(scheme, method));
    }

    @Override
    public boolean covers(List<String> module) {
        return excluded.stream().noneMatch(pattern -> pattern.matches(module))
                && (groups.isEmpty() || groupOf(module).isPresent());
    }

    @Override
    public Quantisation of(List<String> module, DataType activations) {
        if (!groups.isEmpty()) {
            return ofGroup(groupOf(module).orElseThrow().types, activations);
        }
        if (!method.writtenKey().equals("quant_method")) {
            Quantisation named = Quantisation.named(method, activations);
            return named.weights() == DataType.INT4 ? named.with(byGroup(scheme)) : named;
        }
        return switch (Names.lower(method.asText())) {
            case "fp8" ->
                Quantisation.none(DataType.FP8)
                        .staticIf(scheme.text("activation_scheme").equals(Optional.of("static")))
                        .with(byBlock(scheme, "weight_block_size").orElse(Scales.NONE));
            case "fbgemm_fp8" -> Quantisation.none(DataType.FP8);
            case "mxfp4" -> Quantisation.of(activations, DataType.MXFP4);
            case "awq", "gptq" -> {
                DataType weights = integers(scheme.require("bits"));
                Scales scales = byGroup(scheme);
                // Each group also has a zero point, as wide as a weight.
                yield Quantisation.of(activations, weights)
                        .with(new Scales(1, scales.inputs(), scales.bytes() + (double) weights.bits() / Byte.SIZE));
            }
            case "ascend" ->
                throw method.error("the types are in quant_model_description.json; put it beside this file");
            default -> throw Quantisation.unknown(method);
        };
    }

    /** A group that names the module comes before one for every projection. */
    private Optional<Group> groupOf(List<String> module) {
        return Stream.concat(
                        groups.stream()
                                .filter(group -> group.targets.stream().anyMatch(target -> target.matches(module))),
                        groups.stream().filter(group -> group.targets.isEmpty()))
                .findFirst();
    }

    private static Quantisation ofGroup(Fields group, DataType activations) {
        Fields weights = group.require("weights").asFields();
        Optional<Fields> inputs = group.get("input_activations").map(Value::asFields);
        DataType stored = type(weights);
        Scales scales = stored.isMicroscaled()
                ? new Scales(
                        1, weights.integer("group_size", 1, Integer.MAX_VALUE).orElse(Scales.MX.inputs()), 1)
                : weights.has("group_size")
                        ? byGroup(weights)
                        : byBlock(weights, "block_structure").orElse(Scales.BY_CHANNEL);
        // 'dynamic' may also be a word, such as "local". Scales for small blocks are always found as it runs.
        boolean isStatic = !stored.isMicroscaled()
                && inputs.flatMap(keys -> keys.text("dynamic")).orElse("false").equals("false");
        return Quantisation.of(inputs.map(QuantisationConfig::type).orElse(activations), stored)
                .staticIf(isStatic)
                .with(scales);
    }

    /** The type that {@code num_bits} and {@code type} describe. */
    static DataType type(Fields described) {
        Value bits = described.require("num_bits");
        DataType integers = integers(bits);
        if (!described.text("type").equals(Optional.of("float"))) {
            return integers;
        }
        boolean isMx = described.integer("group_size", -1, Integer.MAX_VALUE).equals(Optional.of(Scales.MX.inputs()));
        return integers == DataType.INT4 ? DataType.MXFP4 : isMx ? DataType.MXFP8 : DataType.FP8;
    }

    private static DataType integers(Value bits) {
        return switch (bits.asInt(1, Long.SIZE)) {
            case 4 -> DataType.INT4;
            case 8 -> DataType.INT8;
            default -> throw bits.error("only 4 and 8 bits are modelled; give --dtype or --weight-dtype");
        };
    }

    private static Scales byGroup(Fields keys) {
        return Scales.byGroup(keys.integer("group_size", -1, Integer.MAX_VALUE).orElse(Scales.USUAL_GROUP));
    }

    private static Optional<Scales> byBlock(Fields keys, String key) {
        return keys.get(key).map(block -> {
            List<Value> sides = block.asList();
            if (sides.size() != 2) {
                throw block.error("expected two sides, such as [128, 128]");
            }
            return new Scales(sides.get(0).asInt(1, Scales.WHOLE), sides.get(1).asInt(1, Scales.WHOLE), Float.BYTES);
        });
    }

    private static Stream<Value> items(Fields keys, String key) {
        return keys.get(key).stream().flatMap(list -> list.asList().stream());
    }

    private static Stream<Value> entries(Fields keys, String key) {
        return keys.get(key).filter(Value::isMapping).stream().flatMap(mapping -> mapping.asFields().values().stream());
    }
}
