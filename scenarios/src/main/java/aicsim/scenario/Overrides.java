package aicsim.scenario;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.ChipKeys;
import aicsim.hardware.chip.ChipReader;
import aicsim.input.Documents;
import aicsim.input.Key;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.input.Warnings;
import aicsim.kernel.Op;
import aicsim.op.Ops;
import aicsim.serve.ServeKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Values that replace those of a scenario, from {@code --set} or a row of a table: {@code timing}, {@code seed},
 * {@code chip}, {@code chip.KEY}, or a {@link Setting} of streams or kernels.
 */
public record Overrides(List<Value> values) {
    public static final Overrides NONE = new Overrides(List.of());

    public static final List<String> SCENARIO_KEYS = List.of(
            ScenarioKeys.TIMING.name(),
            ScenarioKeys.FIDELITY.name(),
            ScenarioKeys.SEED.name(),
            ScenarioKeys.CHIP.name());

    public static final String CHIP_PREFIX = "chip.";
    private static final List<String> CASE_KEYS = Stream.of(
                    SCENARIO_KEYS.stream(),
                    ChipKeys.CHANGES.names().stream().map(CHIP_PREFIX::concat),
                    Setting.KERNEL_KEYS.stream())
            .flatMap(Function.identity())
            .toList();
    private static final List<String> KEYS =
            Stream.concat(CASE_KEYS.stream(), Setting.STREAM_KEYS.stream()).toList();

    /** Reads {@code KEY=VALUE} arguments. A value that starts with a bracket or a brace is YAML. */
    public static Overrides parse(List<String> arguments) {
        Place place = Place.of("--set");
        List<Value> values = new ArrayList<>();
        for (String argument : arguments) {
            int equals = argument.indexOf('=');
            if (equals < 1) {
                throw place.error("expected KEY=VALUE, not " + Names.quote(argument));
            }
            values.add(Documents.structured(
                    Value.text(place, argument.substring(0, equals).strip(), argument.substring(equals + 1))));
        }
        return new Overrides(values);
    }

    public static boolean isChipKey(String key) {
        return key.startsWith(CHIP_PREFIX);
    }

    /** The kernel's key that this one reaches into: {@code params} for {@code [SCOPE.]params.NAME}. */
    public static Optional<String> enclosingKey(String key) {
        return Setting.of(Value.text(Place.of(key), key, ""))
                .filter(Setting::isInsideKernelKey)
                .map(Setting::outer);
    }

    /** Every key that can be set. */
    public static List<String> keys() {
        return KEYS;
    }

    /** The keys that mean something for a single kernel, and so may be columns of a table. */
    public static List<String> caseKeys() {
        return CASE_KEYS;
    }

    /** The keys of a served model, by their names here. */
    public static Map<String, Key<?>> serveKeys() {
        return ServeEditor.KEYS;
    }

    /** These, and then others, which win. */
    public Overrides and(Overrides later) {
        return new Overrides(
                Stream.concat(values.stream(), later.values.stream()).toList());
    }

    /** A value as if it were written under another key, as when the item of a list stands in for the list. */
    public static Value withKey(Value value, String key) {
        if (value.isMapping()) {
            Map<String, Value> entries = new LinkedHashMap<>();
            value.asFields().values().forEach(entry -> entries.put(entry.key(), entry));
            return Value.mapping(value.place(), key, entries);
        }
        return value.isList()
                ? Value.list(value.place(), key, value.asList())
                : Value.text(value.place(), key, value.asText());
    }

    /** Without the kernel keys that this op lacks. */
    Overrides acceptedBy(Op op) {
        List<String> accepted = Ops.keysOf(op);
        return new Overrides(values.stream()
                .filter(value -> Setting.of(value)
                        .filter(setting -> setting.scope().isEmpty() && !setting.isOfStream())
                        .map(setting -> accepted.contains(setting.outer()))
                        .orElse(true))
                .toList());
    }

    /** A warning for each value that a later one of its key replaces with another. */
    public Warnings contradictions() {
        Warnings warnings = Warnings.NONE;
        Map<String, Value> latest = new HashMap<>();
        for (Value value : values) {
            Value earlier = latest.put(value.key(), value);
            if (earlier != null && !earlier.toPlain().equals(value.toPlain())) {
                warnings = warnings.and(Warnings.remark(
                        earlier.place(),
                        value.key(),
                        value.key() + " is given again by " + value.place() + ", and the last value wins"));
            }
        }
        return warnings;
    }

    public boolean setsStreamKeys() {
        return settings(scope -> false).stream().anyMatch(Setting::isOfStream);
    }

    /** The keys of one kernel to which these give a value. */
    public Set<String> keysSetOn(Scopes scopes, Address kernel) {
        return settings(scopes::has).stream()
                .filter(setting -> !setting.written().isBlank())
                .filter(setting -> setting.scope()
                        .map(scope -> scopes.kernelsIn(scope).contains(kernel))
                        .orElse(true))
                .map(Setting::key)
                .collect(Collectors.toSet());
    }

    public boolean sets(String key) {
        return values.stream().anyMatch(value -> value.key().equals(key));
    }

    public <T> Optional<T> get(Key<T> key) {
        return get(key.name()).map(key.type()::read);
    }

    public Optional<Value> get(String key) {
        return values.stream()
                .filter(value -> value.key().equals(key))
                .reduce((earlier, later) -> later)
                .filter(value -> !value.isBlank());
    }

    Chip applyTo(Chip chip) {
        Map<String, Value> changes = new LinkedHashMap<>();
        chipChanges().forEach(value -> changes.put(value.key(), value));
        return changes.isEmpty()
                ? chip
                : ChipReader.overlay(
                        chip,
                        Value.mapping(values.get(0).place(), "chip", changes).asFields());
    }

    /** Those of the chip, each under the key that a chip file has for it. */
    List<Value> chipChanges() {
        return values.stream()
                .filter(value -> isChipKey(value.key()))
                .map(value -> value.under(value.key().substring(CHIP_PREFIX.length())))
                .toList();
    }

    /** Refuses a key that nothing has, and suggests the nearest. */
    public void requireKnown() {
        for (Value value : values) {
            String key = value.key();
            if (isChipKey(key)
                    ? keys().contains(key)
                    : SCENARIO_KEYS.contains(key)
                            || isServeKey(key)
                            || Setting.of(value).isPresent()) {
                continue;
            }
            if (key.startsWith(ServeKeys.PREFIX)) {
                throw value.place()
                        .error("unknown key " + Names.quote(key) + "; " + Names.hint(key, ServeEditor.KEYS.keySet()));
            }
            String scope = isChipKey(key) ? "" : key.substring(0, key.lastIndexOf('.') + 1);
            String hint = ChipKeys.CHANGES.names().contains(key)
                    ? "did you mean '" + CHIP_PREFIX + key + "'?"
                    : Names.nearest(key.substring(scope.length()), keys())
                            .map(near -> "did you mean '" + scope + near + "'?")
                            .orElse(
                                    "expected timing, fidelity, seed, chip, chip.KEY, or a key of a stream or a kernel");
            throw value.place().error("unknown key " + Names.quote(key) + "; " + hint);
        }
    }

    private static boolean isServeKey(String key) {
        return key.startsWith(ServeKeys.PREFIX) && ServeEditor.KEYS.containsKey(key);
    }

    /** The settings, for a scenario that serves no model. */
    List<Setting> ofStreams(Scopes scopes) {
        for (Value value : values) {
            if (isServeKey(value.key()) && Setting.of(value).isEmpty()) {
                throw value.error("the scenario serves no model");
            }
        }
        return settings(scopes::has);
    }

    /** Those that go to streams and kernels. */
    private List<Setting> settings(Predicate<String> isScope) {
        return values.stream()
                .filter(value -> !isChipKey(value.key()))
                .flatMap(value -> Setting.of(value, isScope).stream())
                .toList();
    }
}
