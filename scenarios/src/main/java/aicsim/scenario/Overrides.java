package aicsim.scenario;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.ChipReader;
import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.kernel.Op;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Values that replace those of a scenario, from {@code --set} or a row of a table: {@code timing}, {@code seed},
 * {@code chip}, {@code chip.KEY}, or a kernel key, which goes to every kernel whose op accepts it.
 */
public record Overrides(List<Value> values) {
    public static final Overrides NONE = new Overrides(List.of());

    public static final List<String> SCENARIO_KEYS = List.of("timing", "seed", "chip");

    private static final String CHIP_PREFIX = "chip.";
    private static final List<String> KERNEL_KEYS = Ops.allKeys();

    /** Reads {@code KEY=VALUE} arguments. A value that starts with a bracket or a brace is YAML. */
    public static Overrides parse(List<String> arguments) {
        Place place = Place.of("--set");
        List<Value> values = new ArrayList<>();
        for (String argument : arguments) {
            int equals = argument.indexOf('=');
            if (equals < 1) {
                throw place.error("expected KEY=VALUE, not " + Names.quote(argument));
            }
            values.add(structured(
                    Value.text(place, argument.substring(0, equals).strip(), argument.substring(equals + 1))));
        }
        return new Overrides(values);
    }

    /** Text that starts with a bracket or a brace, as the YAML list or mapping that it spells. */
    public static Value structured(Value written) {
        String text = written.asText();
        if (!text.startsWith("[") && !text.startsWith("{")) {
            return written;
        }
        Object plain =
                Documents.yaml(written.place() + ": " + written.key(), text).toPlain();
        return Value.ofPlain(written.place(), written.key(), plain);
    }

    public static boolean isChipKey(String key) {
        return key.startsWith(CHIP_PREFIX);
    }

    /** Every key that can be set. */
    public static List<String> keys() {
        return caseKeys();
    }

    /** The keys that mean something for a single kernel, and so may be columns of a table. */
    public static List<String> caseKeys() {
        return Stream.of(
                        SCENARIO_KEYS.stream(),
                        ChipReader.KEYS.stream().map(CHIP_PREFIX::concat),
                        Ops.allKeys().stream())
                .flatMap(Function.identity())
                .toList();
    }

    /** These, and then others, which win. */
    public Overrides and(Overrides later) {
        return new Overrides(
                Stream.concat(values.stream(), later.values.stream()).toList());
    }

    /** Without the kernel keys that this op lacks. */
    public Overrides acceptedBy(Op op) {
        List<String> accepted = Ops.keysOf(op);
        return new Overrides(values.stream()
                .filter(value -> accepted.contains(value.key()) || !KERNEL_KEYS.contains(value.key()))
                .toList());
    }

    public boolean sets(String key) {
        return values.stream().anyMatch(value -> value.key().equals(key));
    }

    public Optional<Value> get(String key) {
        return values.stream()
                .filter(value -> value.key().equals(key))
                .reduce((earlier, later) -> later)
                .filter(value -> !value.isBlank());
    }

    Chip applyTo(Chip chip) {
        Map<String, Value> changes = new LinkedHashMap<>();
        for (Value value : values) {
            if (value.key().startsWith(CHIP_PREFIX)) {
                String key = value.key().substring(CHIP_PREFIX.length());
                changes.put(key, Value.text(value.place(), key, value.asText()));
            }
        }
        return changes.isEmpty()
                ? chip
                : ChipReader.overlay(
                        chip,
                        Value.mapping(values.get(0).place(), "chip", changes).asFields());
    }

    Fields applyTo(Fields kernel) {
        Fields changed = get("op").map(kernel::with).orElse(kernel);
        List<String> accepted = Ops.keysOf(Ops.of(changed));
        for (Value value : values) {
            changed = accepted.contains(value.key()) ? changed.with(value) : changed;
        }
        return changed;
    }

    /** Refuses a key that nothing has, and suggests the nearest. */
    public void requireKnown() {
        for (Value value : values) {
            String key = value.key();
            if (SCENARIO_KEYS.contains(key) || isChipKey(key) || KERNEL_KEYS.contains(key)) {
                continue;
            }
            String hint = ChipReader.KEYS.contains(key)
                    ? "did you mean '" + CHIP_PREFIX + key + "'?"
                    : Names.nearest(key, keys())
                            .map(near -> "did you mean '" + near + "'?")
                            .orElse("expected timing, seed, chip, chip.KEY or a kernel key");
            throw value.place().error("unknown key " + Names.quote(key) + "; " + hint);
        }
    }

    /** Refuses a key that is not the scenario's, the chip's or that of one of these ops. */
    void requireEffect(Collection<Op> ops) {
        requireKnown();
        for (Value value : values) {
            String key = value.key();
            if (KERNEL_KEYS.contains(key)
                    && ops.stream().noneMatch(op -> Ops.keysOf(op).contains(key))) {
                throw value.error("no kernel here has this key");
            }
        }
    }
}
